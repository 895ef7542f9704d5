// One table's score pad.
import { ONCE_A_ROUND_MS } from "./bind.js";
import { device } from "./outbox.js";
import { mark, marksAt, otherMarks, unmark, whose } from "./rolls.js";
import { rollCounts } from "./rules.js";
import { choose, goOnTo, night, page, show, subtitle, takeBackBell } from "./screen.js";
import { roundNow, tableNow } from "./table.js";

// The seating for which "Round over" was tapped, with no signal to hear the bell by.
const OVER = "bunco.over";
// Whether this device would rather say only who won.
const JUST_WINNERS = "bunco.justWinners";
const form = document.querySelector("#fix form");

const mine = ({ number, people }) => (page.table ? number === page.table : people.includes(page.member));

function now() {
  const { state } = night;
  const seating = state.tables.find(mine);
  if (!seating) return null;
  const table = tableNow(night, seating);
  const round = roundNow(night);
  if (round.rung) delete localStorage[OVER];
  const over = localStorage[OVER] === String(table.seating);
  const rung = round.rung || over;
  const head = table.number === 1;
  return {
    ...table,
    head,
    over,
    rung,
    heard: over ? -1 : round.heard,
    done: table.winner !== null,
    ours: !table.pencil || table.pencil === device,
    atBell: !rung && table.ended,
    rang: head || round.scoreRangAt === table.number,
    // A table that kept its score on paper has only to say who won.
    playOn: rung && table.playsOn && !(table.short && !table.pencil && !state.tiesPlayOn),
  };
}

const mayScore = (table, team) => table.ours && !table.done && rollCounts(table, team);

const place = ({ name }) => `${name.endsWith("table") ? "the " : ""}${name.toLowerCase()}`;

// Where those who were just at this pad's table go now.
function leaving({ before, tables }) {
  const was = before.find(({ number }) => number === page.table);
  if (!was || was.winner === null) return "";
  const going = tables.filter(({ number }) => number !== was.number).map((to) => {
    const names = to.seats.filter((name, seat) => name && was.people.includes(to.people[seat]));
    return names.length ? `${names.join(" and ")}, ${to.number < was.number ? "up" : "down"} to ${place(to)}. ` : "";
  });
  return going.join("");
}

// The table of last round's last result, while this device can still take that back.
function lastWord(state) {
  if (state.lastWord !== device || !night.inTouch || night.pending.length) return null;
  if (state.stage === "prizes") return state.tables.find(mine);
  return state.stage === "playing" && Object.values(state.play).every(({ pencil }) => !pencil) && state.before.find(mine);
}

const LAST_ROLLS = {
  one_roll: "Dice in the air? Tap that roll",
  finish_turn: "Finish the turn",
  even_turns: "Finish going around",
};

function status(table, state, round, cleared) {
  if (table.done) {
    const next = night.inTouch ? "Waiting for the other tables." : "With no signal, keep the next round on paper.";
    return `${table.teams[table.winner]} won. ${next}`;
  }
  if (!table.ours) return table.rung ? "Bell! Another device is keeping score." : "Another device is keeping score.";
  if (table.playOn && !table.pencil) return "Bell! At 0–0, play on. If you kept score on paper, tap Fix.";
  if (table.playOn && table.short) return `Bell! Play on until a team here has ${state.bellAt}.`;
  if (table.playOn && state.ties === "once_around") return "Bell! It’s a tie, so all four take another turn.";
  if (table.playOn) return "Bell! It’s a tie, so play on until someone scores.";
  if (table.rung && table.extraTurns) return "Once all four have had that turn, confirm.";
  if (table.rung && !table.pencil) return "Bell! No score was kept here, so who won?";
  if (table.rung) {
    const more = LAST_ROLLS[state.atBell];
    const air = mayScore(table, 0) || mayScore(table, 1);
    if (table.leader === null) return air ? `Bell! ${more}. If it’s still a tie, roll off.` : `A tie! Each team rolls ${state.ties === "one_die" ? "one die" : "once"}.`;
    return air ? `Bell! ${more}, then confirm.` : "Bell! Check the score, then confirm.";
  }
  if (table.atBell && !(table.ringsAtMark && table.atMark)) return "A Bunco ends the round. Ring the bell!";
  if (table.atBell) return `${table.teams[table.leader]} made it. Ring the bell!`;
  if (cleared.includes(table.number) && round.started) return "The bell was taken back, and your result with it. Play on!";
  // Another table's first roll doesn't mean that this one has sat down. With no signal, its own must do.
  const moves = table.pencil || (round.started && state.startingBell) ? "" : leaving(state).trim();
  if (round.started ? !moves : table.pencil && !night.inTouch) return "Tap each roll that scores.";
  const same = !state.newPartners && !state.moves.length;
  const sit = same ? "Same seats, same partners." : "New seats: sit across from your partner.";
  const seats = page.table ? moves || sit : `You’re at ${place(table)}.`;
  const bell = table.head ? " Then ring the bell." : " Wait for the bell.";
  return `${state.dessert ? "Dessert! " : ""}${seats}${state.startingBell && !moves ? bell : ""}`;
}

// The ways that one kind of roll can score, such as a grab's, share one button.
function buttons(state) {
  const all = state.buttons;
  return all.filter((button, i) => all.findIndex(({ label }) => label === button.label) === i);
}

function recent(table, state) {
  return table.taps.slice(-4).reverse().map(({ kind, team, points, reset }) => {
    if (kind === "fix") return { words: `Fixed ${reset.join("–")}` };
    const { label, mark, wipes } = state.buttons.find(({ key }) => key === kind);
    return { team, words: mark || wipes ? label : `+${points[team]}`, who: `for ${table.teams[team]}` };
  });
}

function results(table) {
  if (!table.rung || table.done || !table.ours || table.playOn) return [];
  const { leader, score, teams } = table;
  const key = [table.seating, score];
  const won = table.pencil ? "won the roll-off" : "won";
  if (leader === null) return teams.map((names, team) => ({ key, team, words: `${names} ${won}` }));
  return [{ key, team: leader, words: `Confirm: ${teams[leader]} win ${score[leader]}–${score[1 - leader]}` }];
}

// For a table that keeps its score on paper, or in its head.
function justWinners(table, state, round, starting) {
  const dessert = state.dessert && !round.started ? "Dessert! " : "";
  const moves = table.buncos.length ? "" : page.table ? leaving(state) : `You’re at ${place(table)}. `;
  const asking = round.rung ? "Bell! Who won?" : `${dessert}${moves}${starting ? "When all are seated, ring to start." : "At the bell, tap who won."}`;
  return {
    status: table.done ? status(table) : asking,
    spoken: "",
    choices: table.teams.map((names, team) => ({
      names,
      team,
      key: table.seating,
      settle: ONCE_A_ROUND_MS,
      pressed: String(table.winner === team),
      lost: table.winner === 1 - team,
    })),
    buncos: marksAt(table, state),
    other: otherMarks(state).length > 0,
    scoring: false,
    results: [],
    start: starting && "Ring to start",
    canEnd: false,
    canUnring: false,
    canSwitch: !table.done && table.canSwitch && night.inTouch,
  };
}

function view({ state, round, playing, cleared }) {
  const table = playing && now();
  const canGoBack = Boolean(lastWord(state));
  if (state.paper?.collecting) goOnTo("totals/");
  if (state.paper) return playing ? { between: "Tonight is on paper, so mark your own sheet. You’ll hand in your totals here." } : {};
  if (!table) {
    const seatless = page.table ? "This table isn’t in play this round." : "You don’t have a seat this round.";
    return playing ? { canGoBack, between: leaving(state) + seatless } : { canGoBack };
  }
  const open = table.ours && !table.done;
  const outOfTouch = open && !table.rung && !night.inTouch;
  const othersRing = !table.head || state.tables[1]?.ringsAtMark || state.tables[1]?.ringsFor.length;
  const starting = table.head && state.startingBell && !round.started;
  const mayChoose = !table.pencil && !state.countsPoints;
  const reporting = mayChoose && localStorage[JUST_WINNERS] === "yes";
  return {
    seated: true,
    scoring: true,
    // Each change slides a button that stays, such as "Switch partners", under her finger.
    key: [table.seating, reporting, table.done, reporting && starting],
    rows: Math.ceil(buttons(state).length / 2),
    title: table.name,
    subtitle: `${state.title}. ${subtitle(state)}`,
    status: status(table, state, round, cleared),
    mood: table.done ? "done" : (table.rung || table.atBell) && "rung",
    spoken: `${table.teams[0]} ${table.score[0]}, ${table.teams[1]} ${table.score[1]}`,
    sides: table.teams.map((names, team) => ({
      names,
      score: table.score[team],
      buttons: buttons(state).map((button) => ({
        button,
        team,
        key: table.seating,
        kind: button.mark === "bunco" ? "bunco" : button.key,
        words: button.words,
        label: `${button.words} for ${names}`,
        off: !mayScore(table, team),
      })),
    })),
    bell: (table.atBell || starting) && (starting ? "Ring to start" : "Ring the bell"),
    results: results(table),
    recent: recent(table, state),
    noUndo: !open || !table.taps.length,
    noFix: !open,
    canTake: !table.ours && !table.done,
    canSwitch: open && table.canSwitch && !table.rung && night.inTouch,
    start: outOfTouch && !table.head && state.seconds && !round.started && "Start the clock",
    canEnd: outOfTouch && othersRing && (round.started || !state.seconds),
    canChange: table.done && table.ours,
    canGoBack,
    canUnring: table.rung && (table.over ? !table.done : table.rang),
    unring: table.over ? "Not over yet" : "Take back the bell",
    mayChoose,
    offerJustWinners: mayChoose && !reporting && !table.rung && !outOfTouch && !canGoBack,
    way: reporting ? "Keep the whole score" : "Just the winners",
    ...(reporting && justWinners(table, state, round, starting)),
  };
}

async function score({ button, team }) {
  const table = now();
  const her = button.mark ? await whose(button.mark, [table], { team }) : { team };
  if (!her) return;
  const ways = night.state.buttons.filter(({ label }) => label === button.label).map(({ way, key }) => [way, key]);
  const question = button.mark === "bunco" ? `How many dice did ${table.teams[her.team]} grab?` : "What did the dice score?";
  const key = ways.length > 1 ? await choose(question, ways) : button.key;
  if (key === null) return;
  // What counts is whether the bell had rung when she reached for the button.
  night.send("score", table, { button: key, team: her.team, seat: her.seat, grabber: her.grabber, heard: table.heard });
}

const send = (type, fields) => night.send(type, now(), { heard: now().heard, ...fields });

let fixing;
const draw = show(view, {
  score,
  bell: () => send(now().atBell ? "bell" : "start"),
  undo: () => send("undo", { tap: now().taps.at(-1).id }),
  take: () => send("take"),
  switch: () => send("switch"),
  clear: () => send("clear"),
  result: ({ team }) => send("result", { team, score: now().score }),
  way() {
    localStorage[JUST_WINNERS] = localStorage[JUST_WINNERS] === "yes" ? "no" : "yes";
    draw();
  },
  report({ team }) {
    night.namedWinnerIn = night.state.round;
    if (!now().done) send("report", { team });
  },
  bunco: () => mark(["bunco"], [now()]),
  other: () => mark(otherMarks(night.state), [now()]),
  unmark,
  end: () => ((localStorage[OVER] = now().seating), draw()),
  unring: () => (now().over ? (delete localStorage[OVER], send("not_over")) : takeBackBell(now(), night.state.tables.filter((table) => !mine(table)))),
  async goBack() {
    const table = lastWord(night.state);
    if (!table) return;
    const winners = table.teams[table.winner ?? night.state.play[table.seating].winner];
    const question = `${winners} are down as the winners. Take the whole room back to that round to change it?`;
    if (await choose(question, [["Yes", true]])) night.send("clear", table);
  },
  fix() {
    fixing = now();
    for (const team of [0, 1]) {
      form.elements[team].value = fixing.score[team];
      form.elements[team].labels[0].firstElementChild.textContent = fixing.teams[team];
    }
    form.parentElement.showModal();
  },
});

form.addEventListener("submit", ({ submitter }) => {
  const wanted = [0, 1].map((team) => form.elements[team].valueAsNumber);
  if (submitter.value === "save") night.send("fix", fixing, { score: wanted });
});

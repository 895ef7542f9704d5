"""What a browser makes of the stylesheets as they are sent."""

from members import assets


def test_the_stylesheets_mean_the_same_without_their_spaces(browser):
    # A custom property keeps its spaces as they were written.
    rules = """(css) => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(css);
        return [...sheet.cssRules].map(({ cssText }) => cssText
            .replace(/url\\(.*?\\)/g, "").replace(/\\s*([,*/])\\s*/g, "$1"));
    }"""
    with browser.new_page() as page:
        for path in assets.FOLDER.glob("css/*.css"):
            sent = assets.inline(f"css/{path.name}").html[len("<style>") : -len("</style>")]
            assert page.evaluate(rules, sent) == page.evaluate(rules, path.read_text()), path.name

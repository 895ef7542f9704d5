"""Writing rows as CSV or xlsx, so that what people typed is never run as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

Rows = Iterable[Sequence[object]]


def as_text(cell: object) -> object:
    """CSV has no types, so text that a spreadsheet would run gets an apostrophe in front."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell


def csv_bytes(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode()


def xlsx_bytes(rows: Rows, *, title: str, widths: Sequence[int]) -> bytes:
    """The first row is the heading. A Decimal is shown as an amount."""
    import openpyxl  # noqa: PLC0415 (large, and seldom needed)

    # Written a row at a time, or thirty years of ledger would stay in the server's memory.
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[openpyxl.utils.get_column_letter(column)].width = width

    def cell_of(value: object) -> object:
        cell = openpyxl.cell.WriteOnlyCell(sheet)
        if isinstance(value, str):
            cell.value = openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE.sub("", value)
            cell.data_type = "s"
        else:
            cell.value = value
        if isinstance(value, Decimal):
            cell.number_format = "#,##0.00"
        return cell

    for row in rows:
        sheet.append([cell_of(value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()

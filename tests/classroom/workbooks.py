"""Workbooks and other zips, as bytes."""

import io
import zipfile

import openpyxl


def workbook(*tabs):
    book = openpyxl.Workbook()
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def archive(**parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, content in parts.items():
            bundle.writestr(name, content)
    return data.getvalue()

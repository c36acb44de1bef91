"""A line of plain numbers, a cell at a time."""

from fractions import Fraction


def plain_numbers(line, separator):
    cells = line.split() if separator == " " else line.split(separator)
    return [Fraction(cell.replace('"', "")) for cell in cells]

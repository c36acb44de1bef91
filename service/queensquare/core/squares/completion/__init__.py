"""Filling the blanks of a square. The question that is asked is in `squares.question`.

complete         the entry point: it tries each kind of numbers, and adds the working
solving          one kind of numbers: the proofs, then the searches, whose answers it checks
lattice          every solution of the line sums, found by exact elimination
products         a product square, as one square of exponents for each prime
why_impossible   the reasons why there is no answer, which need no search
searches/        the searches that find an answer, and how they share the time
working/         the steps that show a pupil how to reach the answer
uniqueness       whether a puzzle has exactly one answer
"""

"""The searches that fill the blanks. Each solves some grids that the others miss.

Two modules decide which searches run, and in what order:

fixed_numbers   the numbers are known (such as 1 to n²), and only their places are sought
free_numbers    the numbers must be chosen too

Every search yields the reports in `progress`, so `time_sharing` can run several in turns.
"""

"""The searches that fill the blanks. Each solves some grids that the others miss.

Three modules decide which searches run, and in what order:

fixed_numbers   the numbers are known (such as 1 to n²), and only their places are sought
free_numbers    the numbers must be chosen too, from all that are positive or from all
chosen_numbers  they must be chosen from a pool or from the primes; it also counts solutions

Every search yields the reports in `progress`, so `time_sharing` can run several in turns.
"""

"""The working: the steps by which a pupil gets from the question to the answer, or to a clash.

steps         applies the simplest rule that fits, again and again
state         what is known so far
rules         the rules that look at one or two lines
products      the rules for a product square, in × and ÷
elimination   the rule that adds and subtracts many lines
"""

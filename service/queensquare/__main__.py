"""`python -m queensquare` is the `queensquare` command."""

from queensquare.server.command import main

if __name__ == "__main__":
    main()

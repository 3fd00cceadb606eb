"""`python -m hotfoot`."""

from hotfoot.cli import main

if __name__ == "__main__":
    main()

"""`python -m moderati`."""

from moderati.cli.main import main

if __name__ == "__main__":
    main()

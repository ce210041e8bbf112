#!/usr/bin/env python
from tablekeep.cli import main

if __name__ == "__main__":
    main()

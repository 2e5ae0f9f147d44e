#!/usr/bin/env python
from nakanohito.cli import main

if __name__ == "__main__":
    main()

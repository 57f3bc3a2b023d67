#!/usr/bin/env python
from lounge.config.cli import main

if __name__ == "__main__":
    main()

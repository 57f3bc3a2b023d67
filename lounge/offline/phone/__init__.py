"""What runs on the phone, in a Web Worker. It runs in CPython too, and tests compare the two."""

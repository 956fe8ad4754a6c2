//! The uitk command: import, check, render, inspect and preview UXML and USS.

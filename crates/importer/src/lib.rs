//! Turns UXML and USS files into uitk assets, with diagnostics.

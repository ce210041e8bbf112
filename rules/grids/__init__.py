"""Tables as rows of text cells: what a GM types, pastes, uploads and downloads. See docs/running/house-rules.md."""

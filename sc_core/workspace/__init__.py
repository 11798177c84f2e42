"""What users store: corpora, saved studies, sense edits, gold tables, and the bin."""

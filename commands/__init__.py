"""What people type: mailed commands and the `pbm` program. Nothing here is for import."""

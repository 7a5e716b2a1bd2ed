"""The packs in the data folder: saving to them, their earlier versions, and bringing in copies."""

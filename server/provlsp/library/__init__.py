"""Research libraries: a ledger of claims, their receipts and snapshots."""

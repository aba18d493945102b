"""What every other room shares: spans, findings, errors, files and the contract."""

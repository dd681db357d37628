"""One small file, read many times: callbacks against promises against await."""

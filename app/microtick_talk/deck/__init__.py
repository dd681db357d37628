"""Presenting: the steps one at a time, by a clicker, with a window for the speaker."""

"""Printed names and author lists."""

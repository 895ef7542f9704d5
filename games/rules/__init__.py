"""The rules of Bunco as plain functions on plain values. Nothing here knows about Django."""

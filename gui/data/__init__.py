"""The mosaic of images, and opening data."""

"""Printed pages to running text: lines, then without their margins, then paragraphs."""

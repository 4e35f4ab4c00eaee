"""What every page uses: the HTML frame, the colours, the icons and translated messages."""

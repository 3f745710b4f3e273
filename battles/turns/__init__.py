"""Taking a turn by pointing. The browser sends each gesture, and gets back the draft with its board and controls."""

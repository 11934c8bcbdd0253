"""The server and its pages.

server, access          limits of size and time; who may change the game
follower, feed          keeps up with a console, and passes each scene on
scoreboard, commands    the TV's and the phones' routes; the lines that they may send
club/, sim/             add the archive and leagues; the simulated table
autostart               starts it all at power-on
pages/                  HTML, CSS and JavaScript
"""

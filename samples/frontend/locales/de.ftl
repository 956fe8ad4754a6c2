-game = Lanternfall

hints = <b>Pfeile</b>  Bewegen      <b>Enter</b>  Wählen      <b>Esc</b>  Zurück
menu-welcome = Guten Abend,

inventory = Inventar
inventory-help = Ziehe einen Gegenstand, oder nimm ihn mit Enter auf und lege ihn so ab.
empty = Leer
    .story = Platz für alles, was der Weg bringt.
lantern = Laterne des Wächters
    .story = Das letzte Licht von { -game }. Halte es trocken.
sword = Schilfklinge
    .story = Leicht, scharf und älter als die Brücke.
potion = Gluttrank
    .story = Wärmt die Hände und ruiniert die Stimme.
key = Turmschlüssel
    .story = Er summt, wenn du nach Norden blickst.
map = Karte des Fährmanns
    .story = Der See ist zweimal eingezeichnet.
gem = Mondsplitter
    .story = Kalt, selbst am Feuer.

chat = Chat
chat-placeholder = Sag etwas …
chat-send = Senden

settings = Einstellungen
settings-name = Name
settings-language = Sprache
settings-difficulty = Schwierigkeit
settings-brightness = Helligkeit
settings-hints = Tastenhilfe
settings-reset = Zurücksetzen
easy = Ein Spaziergang
normal = Eine Reise
hard = Eine Tortur

quit = Beenden
quit-question = { -game } verlassen?
quit-note = Die Laterne brennt, bis du zurückkehrst.
quit-stay = Bleiben

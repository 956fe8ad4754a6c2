-game = Lanternfall

hints = <b>Arrows</b>  Move      <b>Enter</b>  Choose      <b>Esc</b>  Back
menu-welcome = Good evening,

inventory = Inventory
inventory-help = Drag an item, or press Enter to lift it and again to put it down.
empty = Empty
    .story = Room for whatever the road brings.
lantern = Keeper’s lantern
    .story = The last light of { -game }. Keep it dry.
sword = Reed blade
    .story = Light, sharp, and older than the bridge.
potion = Ember tonic
    .story = Warms the hands and ruins the voice.
key = Tower key
    .story = It hums when you face north.
map = Ferryman’s map
    .story = The lake is drawn twice.
gem = Moon shard
    .story = Cold, even beside the fire.

chat = Chat
chat-placeholder = Say something…
chat-send = Send

settings = Settings
settings-name = Name
settings-language = Language
settings-difficulty = Difficulty
settings-brightness = Brightness
settings-hints = Key hints
settings-reset = Restore defaults
easy = A stroll
normal = A journey
hard = An ordeal

quit = Quit
quit-question = Leave { -game }?
quit-note = The lantern will burn until you return.
quit-stay = Stay

# The home for SLURP's orders. Its aliases were chosen with the development sentences in view.
name: slurp
areas:
  Living room: {aliases: [lounge, drawing room]}
  Bedroom: {aliases: [bed room]}
  Hall: {aliases: [hallway]}
  Garden: {aliases: [outdoor, outside]}
kinds:
  light:
    aliases: [lighting]
    points:
      power: {type: boolean}
      brightness_pct: {type: integer, unit: "%", aliases: [brightness, intensity]}
      color: {type: enum, values: [white, red, orange, yellow, green, blue, purple, pink], aliases: [colour]}
    actions:
      set_power: {sets: power, auto: true}
      set_brightness: {sets: brightness_pct, min: 1, max: 100, auto: true}
      set_color: {sets: color, auto: true}
  lamp: &switched
    points: {power: {type: boolean}}
    actions: {set_power: {sets: power, auto: true}}
  plug:
    <<: *switched
    aliases: [smart plug, socket, plug socket, smart socket, wemo]
  coffee_machine:
    <<: *switched
    aliases: [coffee, coffee maker, espresso]
  vacuum:
    <<: *switched
    aliases: [vacuum cleaner, robot vacuum, robot vacuum cleaner, roomba, cleaning, clean, cleanup]
devices:
  living-room-light: {kind: light, topic: home/1, area: Living room}
  kitchen-light: {kind: light, topic: home/2, area: Kitchen}
  bedroom-light: {kind: light, topic: home/3, area: Bedroom}
  bathroom-light: {kind: light, topic: home/4, area: Bathroom}
  hall-light: {kind: light, topic: home/5, area: Hall}
  closet-light: {kind: light, topic: home/6, area: Closet}
  garden-light: {kind: light, topic: home/7, area: Garden}
  desk-lamp: {kind: lamp, topic: home/8, area: Study}
  bedside-lamp: {kind: lamp, topic: home/9, area: Bedroom}
  plug: {kind: plug, topic: home/10}
  coffee-machine: {kind: coffee_machine, topic: home/11, area: Kitchen}
  vacuum: {kind: vacuum, topic: home/12}

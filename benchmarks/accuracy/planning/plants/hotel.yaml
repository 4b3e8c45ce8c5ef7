# A fictional plant. It and its cases are model-written, and the cases are model-labelled.
name: Harbour Hotel
timezone: Europe/Madrid

areas:
  Lobby: {aliases: [reception, recepción, vestíbulo]}
  Restaurant: {aliases: [dining room, restaurante, comedor]}
  Ballroom: {aliases: [salón de actos]}
  Gym: {aliases: [gimnasio]}
  Terrace: {aliases: [terraza]}
  Kitchen: {aliases: [cocina]}
  Laundry: {aliases: [lavandería]}
  Garage: {aliases: [car park, garaje]}
  Boiler room: {aliases: [sala de calderas]}

kinds:
  fan_coil:
    aliases: [fan coil, fancoil, thermostat, termostato, air conditioning, aire acondicionado]
    points:
      room_temp_c: {type: number, unit: degC, aliases: [temperature, room temperature, temperatura]}
      setpoint_c: {type: number, unit: degC, aliases: [setpoint, consigna]}
      mode:
        type: enum
        values: [heat, cool, fan_only]
        aliases: [modo]
        value_aliases: {heat: [heating, calor], cool: [cooling, frío], fan_only: [fan only, ventilación]}
    actions:
      set_setpoint: {description: Set a room's temperature setpoint., sets: setpoint_c, min: 16, max: 28, step: 0.5, auto: {max_step: 3}}
      set_mode: {description: Set a fan coil's mode., sets: mode, auto: true}
  light:
    aliases: [lights, lighting, luz, luces]
    points:
      lit: {type: boolean, value_aliases: {"true": ["on", encendida], "false": ["off", apagada]}}
      brightness_pct: {type: integer, unit: "%", aliases: [brightness, brillo, intensidad]}
    actions:
      switch_light: {description: Switch lights on or off., sets: lit, auto: true}
      set_brightness: {description: Dim or brighten lights., sets: brightness_pct, min: 5, max: 100, auto: true}
  extractor:
    aliases: [extract fan, exhaust fan, extracción]
    points:
      speed_pct: {type: integer, unit: "%", aliases: [speed, velocidad]}
      power_kw: {type: number, unit: kW, aliases: [power, potencia, consumo]}
    actions:
      set_speed: {description: Set an extractor's speed., sets: speed_pct, min: 10, max: 100, auto: {max_step: 20}}
  boiler:
    aliases: [caldera]
    points:
      running: {type: boolean, value_aliases: {"true": [en marcha], "false": [stopped, parada]}}
      flow_temp_c: {type: number, unit: degC, aliases: [flow temperature, temperatura de impulsión]}
      flow_setpoint_c: {type: integer, unit: degC, aliases: [flow setpoint, consigna de impulsión]}
      pressure_bar: {type: number, unit: bar, aliases: [pressure, presión]}
    actions:
      set_running: {description: Start or stop a boiler., sets: running, auto: {values: ["false"]}}
      set_flow_setpoint: {description: Set a boiler's flow setpoint., sets: flow_setpoint_c, min: 50, max: 85, auto: {max_step: 5}}

devices:
  fcu-1: {kind: fan_coil, topic: hotel/fcu-1, area: Lobby, name: Lobby fan coil}
  fcu-2: {kind: fan_coil, topic: hotel/fcu-2, area: Restaurant, name: Restaurant fan coil}
  fcu-3: {kind: fan_coil, topic: hotel/fcu-3, area: Ballroom, name: Ballroom fan coil}
  fcu-4: {kind: fan_coil, topic: hotel/fcu-4, area: Gym, name: Gym fan coil}
  light-1: {kind: light, topic: hotel/light-1, area: Lobby}
  light-2: {kind: light, topic: hotel/light-2, area: Restaurant}
  light-3: {kind: light, topic: hotel/light-3, area: Ballroom, aliases: [chandelier, lámpara de araña]}
  light-4: {kind: light, topic: hotel/light-4, area: Terrace}
  ef-1: {kind: extractor, topic: hotel/ef-1, area: Kitchen, aliases: [kitchen hood, campana]}
  ef-2: {kind: extractor, topic: hotel/ef-2, area: Laundry}
  ef-3: {kind: extractor, topic: hotel/ef-3, area: Garage}
  boiler-1: {kind: boiler, topic: hotel/boiler-1, area: Boiler room, aliases: [main boiler, caldera principal]}
  boiler-2: {kind: boiler, topic: hotel/boiler-2, area: Boiler room}
  boiler-3: {kind: boiler, topic: hotel/boiler-3, area: Boiler room, aliases: [standby boiler, caldera de reserva]}

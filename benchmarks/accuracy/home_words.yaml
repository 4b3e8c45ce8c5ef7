# What a home's plant file says of each kind and point, whatever the case. Words are by language.
kinds:
  light: &light {en: [light, lamp], es: [luz, lámpara, bombilla]}
  dimmer: *light
  fan: {en: [fan], es: [ventilador]}
  switch: {en: [switch, plug, outlet], es: [interruptor, enchufe]}
  thermostat: {en: [thermostat], es: [termostato]}
  lock: {en: [lock, door lock], es: [cerradura, cerrojo]}
  valve: &valve {en: [valve, water valve], es: [válvula]}
  control_valve: *valve
  cover: {en: [cover], es: [cierre]}
  curtain: {en: [curtain], es: [cortina]}
  blind: {en: [blind, shade], es: [persiana, estor]}
  window: {en: [window], es: [ventana]}
  garage_door: {en: [garage door], es: [puerta del garaje]}
  speaker: {en: [speaker, media player, music], es: [altavoz, reproductor, música]}
  tv: {en: [TV, television, media player], es: [tele, televisión, reproductor]}
  vacuum: {en: [vacuum, vacuum cleaner, robot], es: [aspiradora, robot]}
  sensor: {en: [sensor], es: [sensor]}
  weather: {en: [weather, outside], es: [tiempo, exterior]}

points:
  power:
    type: boolean
    aliases: {en: [power], es: [encendido]}
    action: {name: set_power, description: Switch it on or off.}
  brightness_pct:
    type: integer
    unit: "%"
    aliases: {en: [brightness], es: [brillo, intensidad]}
    action: {name: set_brightness, description: Set a light's brightness., min: 1, max: 100}
  color:
    type: enum
    values: [white, red, orange, yellow, green, blue, purple, pink]
    aliases: {en: [color, colour], es: [color]}
    value_aliases:
      es:
        white: [blanco]
        red: [rojo]
        orange: [naranja]
        yellow: [amarillo]
        green: [verde]
        blue: [azul]
        purple: [morado]
        pink: [rosa]
    action: {name: set_color, description: Set a light's color.}
  color_temp_k:
    type: integer
    unit: K
    aliases: {en: [color temperature, colour temperature], es: [temperatura de color]}
    action: {name: set_color_temp, description: Set a light's color temperature., min: 1500, max: 6500}
  speed_pct:
    type: integer
    unit: "%"
    aliases: {en: [speed], es: [velocidad]}
    action: {name: set_speed, description: Set a fan's speed., min: 0, max: 100}
  open:
    type: boolean
    value_aliases:
      en: {"true": [open], "false": [closed]}
      es: {"true": [abierto, abierta], "false": [cerrado, cerrada]}
    action: {name: set_open, description: Open or close it.}
  position_pct:
    type: integer
    unit: "%"
    aliases: {en: [position], es: [posición, apertura]}
    action: {name: set_position, description: "Set how far open it is: 0 is closed, 100 open.", min: 0, max: 100}
  locked:
    type: boolean
    value_aliases:
      en: {"true": [locked], "false": [unlocked]}
      es: {"true": [cerrado, cerrada, bloqueado], "false": [abierto, abierta, desbloqueado]}
    action: {name: set_locked, description: Lock or unlock it.}
  target_temp:
    type: number
    unit: degC
    aliases: {en: [target temperature, setpoint], es: [temperatura objetivo, consigna]}
    # Wider than a real thermostat's range: the OHF cases expect 1 and 50 degrees to be set.
    action: {name: set_temperature, description: Set the target temperature., min: 0, max: 100, step: 0.5}
  playback:
    type: enum
    values: [playing, paused, "off"]
    value_aliases:
      en: {playing: [playing, play, resume], paused: [paused, pause]}
    action: {name: set_playback, description: "Play, pause or switch off."}
  volume_pct:
    type: integer
    unit: "%"
    aliases: {en: [volume], es: [volumen]}
    action: {name: set_volume, description: Set the volume., min: 0, max: 100}
  activity:
    type: enum
    values: [docked, cleaning, returning]
    value_aliases:
      en: {cleaning: [cleaning, start, clean], returning: [returning, stop, dock, return to base]}
    action: {name: set_activity, description: Start cleaning or send it home., values: [cleaning, returning]}
  temperature: {type: number, unit: degC, aliases: {en: [temperature], es: [temperatura]}}
  humidity_pct: {type: number, unit: "%", aliases: {en: [humidity], es: [humedad]}}
  battery_pct: {type: integer, unit: "%", aliases: {en: [battery, battery level], es: [batería]}}
  energy_kwh: {type: number, unit: kWh, aliases: {en: [energy], es: [energía, consumo]}}
  water_m3: {type: number, unit: m³, aliases: {en: [water meter], es: [contador de agua]}}
  condition: {type: enum, values: [sunny, cloudy, rainy, snowy], aliases: {en: [conditions, sky]}}
  motion: {type: boolean}
  occupancy: {type: boolean}
  sound: {type: boolean}
  tamper: {type: boolean}
  # A binary sensor of no stated class, with the names that Home Assistant gives its two states.
  active:
    type: boolean
    value_aliases:
      en: {"true": ["on", open, occupied, detected], "false": ["off", closed, clear]}
      es: {"true": [activo, abierto, ocupado, detectado], "false": [inactivo, cerrado, libre]}

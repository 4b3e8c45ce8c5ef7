name: Works
timezone: Europe/Madrid
areas:
  Ground floor: {aliases: [planta baja]}
  Warehouse: {within: Ground floor}
  Packing hall: {within: Ground floor, aliases: [nave de envasado]}
  Offices: {}
  Pump house: {aliases: [sala de bombas]}
kinds:
  ahu:
    aliases: [air handling unit, air handler, UTA, climatizadora]
    points:
      fan_speed_pct: {type: integer, unit: "%", aliases: [fan speed, velocidad del ventilador]}
      supply_temp_c: {type: number, unit: degC, aliases: [supply temperature, temperatura de impulsión]}
      note: {type: text}
    actions:
      set_fan_speed: {sets: fan_speed_pct, parameter: speed_pct, min: 20, max: 90, auto: {max_step: 20}}
  pump:
    points:
      running: {type: boolean}
      speed_pct: {type: integer, unit: "%"}
      pressure_bar: {type: number, unit: bar}
      pressure_setpoint_bar: {type: number, unit: bar}
    actions:
      set_running: {sets: running, auto: true}
      set_speed: {sets: speed_pct, min: 10, max: 100, auto: true}
      set_pressure: {sets: pressure_setpoint_bar, min: 1, max: 8, step: 0.1, auto: true}
  cold_room:
    points:
      temp_c: {type: number, unit: degC}
      setpoint_c: {type: number, unit: degC}
      door_open: {type: boolean}
    actions:
      set_setpoint: {sets: setpoint_c, min: -25, max: 8, step: 0.5, auto: true}
  chiller:
    points:
      mode: {type: enum, values: ["off", eco, normal, boost], value_aliases: {eco: [ahorro]}}
      load_pct: {type: integer, unit: "%"}
    actions:
      set_mode: {sets: mode, auto: true}
  valve:
    points:
      position_pct: {type: integer, unit: "%"}
    actions:
      set_position: {sets: position_pct, min: 0, max: 100, auto: true}
  light:
    points:
      "on": {type: boolean}
      brightness_pct: {type: integer, unit: "%"}
    actions:
      switch: {sets: "on", auto: true}
      set_brightness: {sets: brightness_pct, min: 0, max: 100, auto: true}
  lock:
    points:
      locked: {type: boolean}
    actions:
      set_locked: {sets: locked, auto: true}
  damper:
    points:
      position_pct: {type: integer, unit: "%"}
    actions:
      set_position: {sets: position_pct, min: 0, max: 100, auto: true}
  smoke_damper:
    safety_critical: true
    points:
      position_pct: {type: integer, unit: "%"}
devices:
  ahu-1: {kind: ahu, topic: w/ahu-1, area: Offices}
  ahu-2: {kind: ahu, topic: w/ahu-2, area: Warehouse}
  ahu-3: {kind: ahu, topic: w/ahu-3, area: Packing hall, aliases: [the big unit]}
  ahu-13: {kind: ahu, topic: w/ahu-13, area: Warehouse}
  pump-1: {kind: pump, topic: w/pump-1, area: Pump house, name: Feed pump}
  pump-2: {kind: pump, topic: w/pump-2, area: Pump house, name: Return pump}
  cold-room-a: {kind: cold_room, topic: w/cr-a, aliases: [dairy, lácteos]}
  cold-room-b: {kind: cold_room, topic: w/cr-b, aliases: [freezer]}
  chiller-1: {kind: chiller, topic: w/chiller-1}
  valve-7: {kind: valve, topic: w/valve-7, aliases: [bypass]}
  light-1: {kind: light, topic: w/light-1, area: Offices}
  light-2: {kind: light, topic: w/light-2, area: Warehouse}
  light-3: {kind: light, topic: w/light-3, area: Warehouse}
  back-door: {kind: lock, topic: w/back-door}
  damper-1: {kind: damper, topic: w/damper-1, area: Offices}
  smoke-damper-1: {kind: smoke_damper, topic: w/smoke-damper-1, area: Warehouse}

name: Campus
timezone: Europe/Madrid

areas:
  Library: {aliases: [biblioteca]}
  Sports hall: {aliases: [gym, polideportivo]}
  Labs: {aliases: [laboratorios]}
  Auditorium: {aliases: [auditorio]}
  Car park: {aliases: [parking, aparcamiento]}
  Kitchen: {aliases: [cocina]}
  Second floor: {aliases: [segunda planta]}
  Boardroom: {aliases: [sala de juntas], within: Second floor}
  Staff room: {aliases: [sala de profesores], within: Second floor}
  Reception: {aliases: [recepción]}
  Plant room: {aliases: [sala de calderas]}

kinds:
  ahu:
    aliases: [air handler, air handling unit, unit, UTA, climatizadora]
    points:
      fan_speed_pct: {type: integer, unit: "%", aliases: [fan, fan speed, ventilador]}
      supply_temp_c: {type: number, unit: degC, aliases: [supply temperature, temperatura de impulsión]}
      supply_setpoint_c: {type: number, unit: degC, aliases: [supply setpoint, consigna de impulsión]}
      co2_ppm: {type: integer, unit: ppm, aliases: [CO2]}
      note: {type: text, aliases: [nota]}
    actions:
      set_fan_speed:
        description: Set the fan speed of an air handling unit, in percent.
        sets: fan_speed_pct
        min: 20
        max: 90
        auto: {max_step: 10}
      set_supply_setpoint:
        description: Set the supply air temperature setpoint, in degrees Celsius.
        sets: supply_setpoint_c
        min: 14
        max: 24
        step: 0.5
        auto: {max_step: 2}
  thermostat:
    aliases: [termostato]
    points:
      room_temp_c: {type: number, unit: degC, aliases: [temperature, temperatura]}
      setpoint_c: {type: number, unit: degC, aliases: [setpoint, consigna]}
    actions:
      set_setpoint:
        description: Set a room's temperature setpoint, in degrees Celsius.
        sets: setpoint_c
        min: 16
        max: 28
        step: 0.5
        auto: {max_step: 2}
  boiler:
    aliases: [caldera]
    points:
      flow_temp_c: {type: number, unit: degC, aliases: [flow temperature, temperatura de ida]}
      flow_setpoint_c: {type: number, unit: degC, aliases: [flow setpoint, consigna de ida]}
      pump_running: {type: boolean, aliases: [pump, bomba]}
    actions:
      set_flow_setpoint:
        description: Set the boiler's flow temperature setpoint, in degrees Celsius.
        sets: flow_setpoint_c
        min: 45
        max: 80
        require: [pump_running]
  chiller:
    aliases: [enfriadora]
    points:
      mode: {type: enum, values: ["off", eco, comfort], aliases: [modo], value_aliases: {comfort: [confort]}}
    actions:
      set_mode: {description: Set the chiller's mode., sets: mode, auto: {values: [eco, comfort]}}
  extract_fan:
    aliases: [extractor, exhaust fan]
    points:
      running: {type: boolean}
    actions:
      set_running: {description: Start or stop an extract fan., sets: running, auto: true}
  meter:
    aliases: [electricity meter, contador]
    points:
      power_kw: {type: number, unit: kW, aliases: [power, demand, potencia, consumo]}
  fire_damper:
    aliases: [compuerta cortafuegos]
    safety_critical: true
    points:
      position_pct: {type: integer, unit: "%", aliases: [position, posición]}

devices:
  ahu-1: {kind: ahu, topic: campus/hvac/ahu-1, area: Library}
  ahu-2: {kind: ahu, topic: campus/hvac/ahu-2, area: Sports hall}
  ahu-3: {kind: ahu, topic: campus/hvac/ahu-3, area: Labs}
  ahu-4: {kind: ahu, topic: campus/hvac/ahu-4, area: Sports hall}
  ahu-13: {kind: ahu, topic: campus/hvac/ahu-13, area: Auditorium}
  stat-1: {kind: thermostat, topic: campus/rooms/stat-1, area: Reception}
  stat-21: {kind: thermostat, topic: campus/rooms/stat-21, area: Boardroom}
  stat-22: {kind: thermostat, topic: campus/rooms/stat-22, area: Staff room}
  boiler-1: {kind: boiler, topic: campus/heating/boiler-1, area: Plant room}
  chiller-1: {kind: chiller, topic: campus/cooling/chiller-1, area: Plant room}
  ef-1: {kind: extract_fan, topic: campus/hvac/ef-1, area: Car park}
  ef-2: {kind: extract_fan, topic: campus/hvac/ef-2, area: Car park}
  ef-3: {kind: extract_fan, topic: campus/hvac/ef-3, area: Kitchen}
  meter-1: {kind: meter, topic: campus/power/meter-1, aliases: [main meter, contador general]}
  fd-1: {kind: fire_damper, topic: campus/fire/fd-1, area: Labs}

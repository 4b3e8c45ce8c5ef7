# A fictional plant. It and its cases are model-written, and the cases are model-labelled.
name: Northgate Data Centre
timezone: Europe/Dublin

areas:
  Data floor: {aliases: [planta de datos]}
  East hall: {within: Data floor, aliases: [sala este]}
  West hall: {within: Data floor, aliases: [sala oeste]}
  Battery room: {aliases: [sala de baterías]}
  Roof: {aliases: [cubierta, azotea]}
  Loading bay: {aliases: [muelle de carga]}

kinds:
  crac:
    aliases: [CRAC unit, cooling unit, climatizador]
    points:
      return_temp_c: {type: number, unit: degC, aliases: [return temperature, return air, temperatura de retorno, retorno]}
      setpoint_c: {type: number, unit: degC, aliases: [setpoint, supply setpoint, consigna]}
      fan_pct: {type: integer, unit: "%", aliases: [fan, fan speed, ventilador, velocidad]}
    actions:
      set_setpoint: {description: Set a CRAC unit's supply air setpoint., sets: setpoint_c, min: 15, max: 27, step: 0.5, auto: {max_step: 1.5}}
      set_fan_speed: {description: Set a CRAC unit's fan speed., sets: fan_pct, min: 30, max: 100, auto: {max_step: 15}}
  dry_cooler:
    aliases: [dry cooler, aerorrefrigerador, aero]
    points:
      outlet_temp_c: {type: number, unit: degC, aliases: [outlet temperature, temperatura de salida]}
      mode:
        type: enum
        values: [dry, adiabatic, quiet]
        aliases: [modo]
        value_aliases: {dry: [seco], adiabatic: [adiabático], quiet: [silencioso]}
    actions:
      set_mode: {description: Set a dry cooler's mode., sets: mode, auto: {values: [dry, adiabatic]}}
  pdu:
    aliases: [power distribution unit, regleta]
    safety_critical: true
    points:
      load_kw: {type: number, unit: kW, aliases: [load, power, carga, consumo]}
  humidifier:
    aliases: [humidificador]
    points:
      enabled: {type: boolean, value_aliases: {"true": ["on", encendido], "false": ["off", apagado]}}
      humidity_pct: {type: integer, unit: "%", aliases: [humidity, RH, humedad]}
      target_pct: {type: integer, unit: "%", aliases: [target, humidity target, objetivo, consigna de humedad]}
    actions:
      set_enabled: {description: Switch a humidifier on or off., sets: enabled, auto: true}
      set_humidity_target: {description: Set the relative humidity target., sets: target_pct, min: 30, max: 60, auto: {max_step: 5}}
  door:
    aliases: [puerta]
    points:
      locked: {type: boolean, value_aliases: {"true": [locked, bloqueada], "false": [unlocked, desbloqueada]}}
    actions:
      set_locked: {description: Lock or unlock a door., sets: locked, auto: {values: ["true"]}}

devices:
  crac-11: {kind: crac, topic: dc/crac-11, area: East hall}
  crac-12: {kind: crac, topic: dc/crac-12, area: East hall}
  crac-21: {kind: crac, topic: dc/crac-21, area: West hall}
  crac-22: {kind: crac, topic: dc/crac-22, area: West hall}
  crac-31: {kind: crac, topic: dc/crac-31, area: Battery room, name: Battery room CRAC}
  cooler-1: {kind: dry_cooler, topic: dc/cooler-1, area: Roof, aliases: [street side cooler, aero de la calle]}
  cooler-2: {kind: dry_cooler, topic: dc/cooler-2, area: Roof, aliases: [yard side cooler, aero del patio]}
  pdu-1: {kind: pdu, topic: dc/pdu-1, area: East hall, aliases: [GPU row, fila de GPU]}
  pdu-2: {kind: pdu, topic: dc/pdu-2, area: East hall}
  pdu-3: {kind: pdu, topic: dc/pdu-3, area: West hall, aliases: [storage row, fila de almacenamiento]}
  pdu-4: {kind: pdu, topic: dc/pdu-4, area: West hall}
  hum-1: {kind: humidifier, topic: dc/hum-1, area: East hall}
  hum-2: {kind: humidifier, topic: dc/hum-2, area: West hall}
  door-1: {kind: door, topic: dc/door-1, area: Loading bay, name: Loading bay door, aliases: [puerta del muelle]}
  door-2: {kind: door, topic: dc/door-2, area: Roof, name: Roof door, aliases: [puerta de la azotea]}

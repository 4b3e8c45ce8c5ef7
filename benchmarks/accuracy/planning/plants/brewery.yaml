# A fictional plant. It and its cases are model-written, and the cases are model-labelled.
name: Millstone Brewery
timezone: Europe/London

areas:
  Brewhouse: {aliases: [sala de cocción]}
  Cellar: {aliases: [bodega]}
  Packaging: {aliases: [envasado]}
  Utilities: {aliases: [sala técnica]}

kinds:
  fermenter:
    aliases: [FV, fermentation vessel, fermentador]
    points:
      temp_c: {type: number, unit: degC, aliases: [temperature, temp, temperatura]}
      setpoint_c: {type: number, unit: degC, aliases: [setpoint, consigna]}
      gravity_plato: {type: number, unit: Plato, aliases: [gravity, densidad]}
      volume_hl: {type: integer, unit: hL, aliases: [volume, volumen]}
    actions:
      set_temperature: {description: Set a fermenter's temperature setpoint., sets: setpoint_c, min: 0, max: 26, step: 0.5, auto: {max_step: 2}}
  bright_tank:
    aliases: [bright tank, BBT, tanque de guarda]
    points:
      level_pct: {type: integer, unit: "%", aliases: [level, nivel]}
      pressure_setpoint_bar: {type: number, unit: bar, aliases: [pressure, head pressure, presión]}
    actions:
      set_pressure: {description: Set a bright tank's head pressure., sets: pressure_setpoint_bar, min: 0.3, max: 2.5, step: 0.1, auto: {max_step: 0.3}}
  pump:
    aliases: [bomba]
    points:
      running: {type: boolean, value_aliases: {"true": [running, en marcha], "false": [stopped, parada]}}
      speed_pct: {type: integer, unit: "%", aliases: [speed, velocidad]}
      current_a: {type: number, unit: A, aliases: [current, amps, corriente, intensidad]}
    actions:
      set_running: {description: Start or stop a pump., sets: running, auto: {values: ["false"]}}
      set_speed: {description: Set a pump's speed., sets: speed_pct, min: 20, max: 100, auto: {max_step: 15}}
  chiller:
    aliases: [glycol chiller, enfriadora]
    points:
      glycol_temp_c: {type: number, unit: degC, aliases: [glycol temperature, temperatura del glicol]}
      power_kw: {type: number, unit: kW, aliases: [power, potencia, consumo]}
      mode:
        type: enum
        values: [standby, eco, normal, boost]
        aliases: [modo]
        value_aliases: {standby: [espera], eco: [ahorro], boost: [turbo]}
    actions:
      set_mode: {description: Set a chiller's mode., sets: mode, auto: {values: [eco, normal]}}

devices:
  fv-1: {kind: fermenter, topic: brewery/fv-1, area: Cellar, aliases: [lager tank, tanque de lager]}
  fv-2: {kind: fermenter, topic: brewery/fv-2, area: Cellar}
  fv-3: {kind: fermenter, topic: brewery/fv-3, area: Cellar}
  fv-4: {kind: fermenter, topic: brewery/fv-4, area: Brewhouse, aliases: [pilot fermenter, fermentador piloto]}
  bbt-1: {kind: bright_tank, topic: brewery/bbt-1, area: Packaging, aliases: [keg tank, tanque de barriles]}
  bbt-2: {kind: bright_tank, topic: brewery/bbt-2, area: Packaging, aliases: [canning tank, tanque de latas]}
  bbt-3: {kind: bright_tank, topic: brewery/bbt-3, area: Packaging}
  p-1: {kind: pump, topic: brewery/p-1, area: Brewhouse, name: Wort pump, aliases: [bomba de mosto]}
  p-2: {kind: pump, topic: brewery/p-2, area: Cellar, name: Transfer pump, aliases: [bomba de trasiego]}
  p-3: {kind: pump, topic: brewery/p-3, area: Utilities, name: Glycol pump, aliases: [bomba de glicol]}
  p-4: {kind: pump, topic: brewery/p-4, area: Utilities, name: CIP pump, aliases: [bomba CIP, bomba de limpieza]}
  chiller-1: {kind: chiller, topic: brewery/chiller-1, area: Utilities, aliases: [old chiller, enfriadora vieja]}
  chiller-2: {kind: chiller, topic: brewery/chiller-2, area: Utilities, aliases: [new chiller, enfriadora nueva]}

name: Waterworks
timezone: Europe/Madrid

areas:
  Intake: {aliases: [captación]}
  Distribution: {aliases: [distribución]}
  Aeration: {aliases: [aireación]}
  Treatment: {aliases: [tratamiento]}

kinds:
  pump:
    aliases: [bomba]
    points:
      running:
        type: boolean
        value_aliases: {"true": [running, en marcha], "false": [stopped, parada]}
      speed_pct: {type: integer, unit: "%", aliases: [speed, velocidad]}
      current_a: {type: number, unit: A, aliases: [current, amps, corriente, intensidad]}
      mode: {type: enum, values: [remote, local], aliases: [modo], value_aliases: {remote: [remoto]}}
      fault: {type: boolean, alarm: "true", aliases: [fallo, avería]}
    actions:
      set_running:
        description: Start or stop a pump.
        sets: running
        auto: {values: ["false"]}
        require: ["mode == 'remote'"]
      set_speed:
        description: Set a pump's speed, in percent.
        sets: speed_pct
        min: 30
        max: 100
        auto: {max_step: 10}
        rate: {commands: 3, per: 10m}
        require: ["mode == 'remote'"]
  booster:
    aliases: [booster set, grupo de presión]
    points:
      pressure_bar: {type: number, unit: bar, aliases: [pressure, presión]}
      pressure_setpoint_bar: {type: number, unit: bar, aliases: [pressure setpoint, consigna de presión]}
    actions:
      set_pressure:
        description: Set a booster set's pressure setpoint, in bar.
        sets: pressure_setpoint_bar
        min: 2
        max: 8
        step: 0.1
        auto: {max_step: 0.5}
  valve:
    aliases: [válvula]
    points:
      position_pct: {type: integer, unit: "%", aliases: [position, opening, posición, apertura]}
    actions:
      set_position:
        description: Set how far open a valve is. 0 is closed and 100 fully open.
        sets: position_pct
        min: 0
        max: 100
        auto: {max_step: 25}
  tank:
    aliases: [reservoir, depósito, tanque]
    points:
      level_pct: {type: integer, unit: "%", aliases: [level, nivel]}
  doser:
    aliases: [dosing pump, dosificadora]
    points:
      dose_mg_l: {type: number, unit: mg/L, aliases: [dose, chlorine dose, dosis, dosis de cloro]}
      residual_mg_l: {type: number, unit: mg/L, aliases: [chlorine residual, cloro residual]}
    actions:
      set_dose:
        description: Set the chlorine dose, in mg/L.
        sets: dose_mg_l
        min: 0.2
        max: 3
        step: 0.05
        auto: {max_step: 0.2}
  blower:
    aliases: [soplante]
    points:
      frequency_hz: {type: integer, unit: Hz, aliases: [frequency, frecuencia]}
    actions:
      set_frequency:
        description: Set a blower's drive frequency, in hertz.
        sets: frequency_hz
        min: 25
        max: 50
        auto: {max_step: 5}
  gas_shutoff:
    aliases: [chlorine gas shutoff, corte de cloro gas]
    safety_critical: true
    points:
      open: {type: boolean, value_aliases: {"true": [open, abierto], "false": [closed, cerrado]}}

devices:
  p-101: {kind: pump, topic: works/intake/p-101, area: Intake}
  p-102: {kind: pump, topic: works/intake/p-102, area: Intake}
  p-201: {kind: pump, topic: works/network/p-201, area: Distribution}
  p-202:
    kind: pump
    topic: works/network/p-202
    area: Distribution
    require: {set_speed: ["device('tank-2').level_pct > 15"]}
  p-301: {kind: pump, topic: works/treatment/p-301, area: Treatment, aliases: [backwash pump, bomba de lavado]}
  booster-1: {kind: booster, topic: works/network/booster-1, area: Distribution, aliases: [north booster, grupo norte]}
  booster-2: {kind: booster, topic: works/network/booster-2, area: Distribution, aliases: [south booster, grupo sur]}
  v-10: {kind: valve, topic: works/intake/v-10, area: Intake, aliases: [inlet valve, válvula de entrada]}
  v-11: {kind: valve, topic: works/treatment/v-11, area: Treatment, aliases: [bypass valve, válvula de bypass]}
  v-20: {kind: valve, topic: works/treatment/v-20, area: Treatment, aliases: [drain valve, válvula de purga]}
  tank-1: {kind: tank, topic: works/intake/tank-1, area: Intake, aliases: [raw water tank, depósito de agua bruta]}
  tank-2: {kind: tank, topic: works/network/tank-2, area: Distribution}
  tank-3: {kind: tank, topic: works/network/tank-3, area: Distribution}
  doser-1: {kind: doser, topic: works/treatment/doser-1, area: Treatment}
  blower-1: {kind: blower, topic: works/aeration/blower-1, area: Aeration}
  blower-2: {kind: blower, topic: works/aeration/blower-2, area: Aeration}
  gas-shutoff-1: {kind: gas_shutoff, topic: works/treatment/gas-shutoff-1, area: Treatment}

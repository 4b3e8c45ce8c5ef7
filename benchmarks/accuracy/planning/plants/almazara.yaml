# A fictional plant: an olive oil mill with Spanish ids. It and its cases are model-written and model-labelled.
name: Almazara Los Cerros
timezone: Europe/Madrid
language: es

areas:
  Patio: {aliases: [patio de recepción, yard, intake yard]}
  Línea 1: {aliases: [línea uno, line 1, line one]}
  Línea 2: {aliases: [línea dos, line 2, line two]}
  Línea ecológica: {aliases: [línea eco, organic line]}
  Bodega: {aliases: [cellar, oil store]}
  Sala de calderas: {aliases: [boiler room]}

kinds:
  cinta:
    aliases: [cinta transportadora, conveyor, belt]
    points:
      en_marcha: {type: boolean, aliases: [running], value_aliases: {"true": [arrancada, "on"], "false": [parada, stopped, "off"]}}
      corriente_a: {type: number, unit: A, aliases: [corriente, amperios, current, amps]}
    actions:
      fijar_marcha: {description: Start or stop a conveyor., sets: en_marcha, auto: {values: ["false"]}}
  batidora:
    aliases: [termobatidora, malaxer, mixer]
    points:
      temp_masa_c: {type: number, unit: degC, aliases: [temperatura, temperatura de la masa, temperature, paste temperature]}
      consigna_c: {type: number, unit: degC, aliases: [consigna, setpoint]}
      tiempo_batido_min: {type: integer, unit: min, aliases: [tiempo de batido, mixing time, malaxation time]}
    actions:
      fijar_consigna: {description: Set a malaxer's paste temperature setpoint., sets: consigna_c, min: 20, max: 35, step: 0.5, auto: {max_step: 2}}
      fijar_tiempo_batido: {description: Set a malaxer's mixing time., sets: tiempo_batido_min, min: 20, max: 120, step: 5, auto: {max_step: 20}}
  bomba:
    aliases: [bomba de masa, pump, paste pump]
    points:
      velocidad_pct: {type: integer, unit: "%", aliases: [velocidad, speed]}
      presion_bar: {type: number, unit: bar, aliases: [presión, pressure]}
      caudal_t_h: {type: number, unit: t/h, aliases: [caudal, flow, throughput]}
    actions:
      fijar_velocidad: {description: Set a paste pump's speed., sets: velocidad_pct, min: 20, max: 100, auto: {max_step: 15}}
  deposito:
    aliases: [depósito, tanque, tank]
    points:
      nivel_pct: {type: integer, unit: "%", aliases: [nivel, level]}
      temp_aceite_c: {type: number, unit: degC, aliases: [temperatura del aceite, oil temperature]}
      entrada_abierta: {type: boolean, aliases: [entrada, válvula de entrada, inlet, inlet valve], value_aliases: {"true": [abierta, open], "false": [cerrada, closed, shut]}}
    actions:
      fijar_entrada: {description: Open or close a tank's inlet valve., sets: entrada_abierta, auto: true, require: "not value or nivel_pct < 97"}
  caldera:
    aliases: [boiler]
    points:
      temp_agua_c: {type: number, unit: degC, aliases: [temperatura del agua, water temperature]}
      consigna_agua_c: {type: integer, unit: degC, aliases: [consigna del agua, water setpoint]}
    actions:
      fijar_consigna_agua: {description: Set the boiler's water setpoint., sets: consigna_agua_c, min: 40, max: 80, auto: {max_step: 5}}

devices:
  cinta-1: {kind: cinta, topic: almazara/cinta-1, area: Patio, name: Cinta de descarga, aliases: [unloading conveyor, unloading belt]}
  cinta-2: {kind: cinta, topic: almazara/cinta-2, area: Patio, name: Cinta de la lavadora, aliases: [washer conveyor, washer belt]}
  cinta-3: {kind: cinta, topic: almazara/cinta-3, area: Patio, name: Cinta de hojas, aliases: [leaf conveyor, leaf belt]}
  batidora-1: {kind: batidora, topic: almazara/batidora-1, area: Línea 1, name: Batidora 1, aliases: [malaxer 1]}
  batidora-2: {kind: batidora, topic: almazara/batidora-2, area: Línea 2, name: Batidora 2, aliases: [malaxer 2]}
  batidora-3: {kind: batidora, topic: almazara/batidora-3, area: Línea ecológica, name: Batidora 3, aliases: [batidora ecológica, malaxer 3, organic malaxer]}
  bomba-1: {kind: bomba, topic: almazara/bomba-1, area: Línea 1, name: Bomba 1, aliases: [pump 1]}
  bomba-2: {kind: bomba, topic: almazara/bomba-2, area: Línea 2, name: Bomba 2, aliases: [pump 2]}
  bomba-3: {kind: bomba, topic: almazara/bomba-3, area: Línea ecológica, name: Bomba 3, aliases: [pump 3]}
  deposito-1: {kind: deposito, topic: almazara/deposito-1, area: Bodega, name: Depósito de picual, aliases: [picual tank]}
  deposito-2: {kind: deposito, topic: almazara/deposito-2, area: Bodega, name: Depósito de arbequina, aliases: [arbequina tank]}
  deposito-3: {kind: deposito, topic: almazara/deposito-3, area: Bodega, name: Depósito de hojiblanca, aliases: [hojiblanca tank]}
  deposito-4: {kind: deposito, topic: almazara/deposito-4, area: Bodega, name: Depósito de lampante, aliases: [lampante tank]}
  caldera-1: {kind: caldera, topic: almazara/caldera-1, area: Sala de calderas, name: Caldera de hueso, aliases: [biomass boiler]}

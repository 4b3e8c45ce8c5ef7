# A fictional plant. It and its cases are model-written, and the cases are model-labelled.
name: Invernaderos La Vega
timezone: Europe/Madrid
language: es

areas:
  Tomate: {aliases: [nave de tomate, tomato house, tomatoes]}
  Pimiento: {aliases: [nave de pimiento, pepper house, peppers]}
  Semillero: {aliases: [nursery]}
  Cabezal: {aliases: [cabezal de riego, irrigation room]}

kinds:
  ventana:
    aliases: [cenital, ventanas, vent, roof vent]
    points:
      apertura_pct: {type: integer, unit: "%", aliases: [apertura, opening, position]}
    actions:
      fijar_apertura: {description: Fija la apertura de una ventana. 0 es cerrada y 100 abierta., sets: apertura_pct, min: 0, max: 100, auto: {max_step: 30}}
  calefactor:
    aliases: [calefacción, aerotermo, heater, heating]
    points:
      temperatura_c: {type: number, unit: degC, aliases: [temperatura, temperature]}
      humedad_pct: {type: integer, unit: "%", aliases: [humedad, humidity]}
      consigna_c: {type: number, unit: degC, aliases: [consigna, setpoint]}
      modo:
        type: enum
        values: [dia, noche, antihelada]
        aliases: [mode]
        value_aliases: {dia: [día, day], noche: [night], antihelada: [frost, frost protection]}
    actions:
      fijar_consigna: {description: Fija la consigna de temperatura., sets: consigna_c, min: 8, max: 28, step: 0.5, auto: {max_step: 2}}
      fijar_modo: {description: Cambia el modo de un calefactor., sets: modo, auto: {values: [dia, noche]}}
  bomba:
    aliases: [bomba de riego, pump, irrigation pump]
    points:
      en_marcha: {type: boolean, value_aliases: {"true": [en marcha, running], "false": [parada, stopped]}}
      caudal_m3h: {type: number, unit: m^3/h, aliases: [caudal, flow]}
      consigna_presion_bar: {type: number, unit: bar, aliases: [presión, consigna de presión, pressure, pressure setpoint]}
    actions:
      fijar_marcha: {description: Arranca o para una bomba., sets: en_marcha, auto: true}
      fijar_presion: {description: Fija la presión de una bomba., sets: consigna_presion_bar, min: 1, max: 5, step: 0.1, auto: {max_step: 0.5}}
  deposito:
    aliases: [depósito, tanque, tank]
    points:
      nivel_pct: {type: integer, unit: "%", aliases: [nivel, level]}
      volumen_m3: {type: number, unit: m^3, aliases: [volumen, volume]}

devices:
  ventana-1: {kind: ventana, topic: vega/ventana-1, area: Tomate, aliases: [cenital norte, north vent]}
  ventana-2: {kind: ventana, topic: vega/ventana-2, area: Tomate, aliases: [cenital sur, south vent]}
  ventana-3: {kind: ventana, topic: vega/ventana-3, area: Pimiento}
  ventana-4: {kind: ventana, topic: vega/ventana-4, area: Semillero}
  calefactor-1: {kind: calefactor, topic: vega/calefactor-1, area: Tomate}
  calefactor-2: {kind: calefactor, topic: vega/calefactor-2, area: Pimiento}
  calefactor-3: {kind: calefactor, topic: vega/calefactor-3, area: Semillero}
  bomba-1: {kind: bomba, topic: vega/bomba-1, area: Cabezal, name: Bomba de goteo, aliases: [drip pump]}
  bomba-2: {kind: bomba, topic: vega/bomba-2, area: Cabezal, name: Bomba de nebulización, aliases: [misting pump]}
  bomba-3: {kind: bomba, topic: vega/bomba-3, area: Cabezal, name: Bomba del pozo, aliases: [well pump]}
  deposito-1: {kind: deposito, topic: vega/deposito-1, area: Cabezal, aliases: [balsa, reservoir]}
  deposito-2: {kind: deposito, topic: vega/deposito-2, area: Cabezal, aliases: [depósito de pluviales, rainwater tank]}
  deposito-3: {kind: deposito, topic: vega/deposito-3, area: Cabezal, aliases: [depósito de abono, fertiliser tank]}

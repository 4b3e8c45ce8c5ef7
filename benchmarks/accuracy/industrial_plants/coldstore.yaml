name: Coldstore
timezone: Europe/Madrid
language: es

areas:
  Lácteos: {aliases: [dairy]}
  Fruta: {aliases: [fruit]}
  Congelados: {aliases: [frozen goods]}
  Expedición: {aliases: [dispatch, shipping]}
  Envasado: {aliases: [packing, packaging]}
  Sala de máquinas: {aliases: [machine room]}

kinds:
  camara:
    aliases: [cámara frigorífica, cold room, room]
    points:
      temperatura_c: {type: number, unit: degC, aliases: [temperatura, temperature]}
      consigna_c: {type: number, unit: degC, aliases: [consigna, setpoint]}
      humedad_pct: {type: integer, unit: "%", aliases: [humedad, humidity]}
      puerta_abierta:
        type: boolean
        aliases: [puerta, door]
        value_aliases: {"true": [abierta, open], "false": [cerrada, closed]}
    actions:
      fijar_consigna:
        description: Fija la consigna de temperatura de una cámara, en grados Celsius.
        sets: consigna_c
        min: -25
        max: 10
        step: 0.5
        auto: {max_step: 2}
  cinta:
    aliases: [cinta transportadora, conveyor, belt]
    points:
      marcha:
        type: boolean
        value_aliases: {"true": [en marcha, running], "false": [parada, stopped]}
      velocidad_pct: {type: integer, unit: "%", aliases: [velocidad, speed]}
    actions:
      fijar_marcha: {description: Arranca o para una cinta., sets: marcha, auto: true}
      fijar_velocidad:
        description: Fija la velocidad de una cinta, en porcentaje.
        sets: velocidad_pct
        min: 10
        max: 80
        auto: {max_step: 10}
  compresor:
    aliases: [compressor]
    points:
      modo: {type: enum, values: [auto, manual, standby], aliases: [mode], value_aliases: {standby: [reserva]}}
      aspiracion_bar: {type: number, unit: bar, aliases: [presión de aspiración, suction pressure]}
      horas: {type: integer, unit: h, aliases: [horas de marcha, running hours]}
    actions:
      fijar_modo: {description: Cambia el modo de un compresor., sets: modo}
  pasteurizador:
    aliases: [pasteuriser, pasteurizer]
    points:
      temperatura_c: {type: number, unit: degC, aliases: [temperatura, temperature]}
      consigna_c: {type: number, unit: degC, aliases: [consigna, setpoint]}
    actions:
      fijar_consigna:
        description: Fija la consigna del pasteurizador, en grados Celsius.
        sets: consigna_c
        min: 72
        max: 85
  luz:
    aliases: [luces, alumbrado, lights, lighting]
    points:
      encendida: {type: boolean}
    actions:
      fijar_luz: {description: Enciende o apaga el alumbrado., sets: encendida, auto: true}
  corte_amoniaco:
    aliases: [válvula de amoníaco, ammonia valve]
    safety_critical: true
    points:
      abierta: {type: boolean}

devices:
  camara-1: {kind: camara, topic: frio/camara-1, area: Lácteos}
  camara-2: {kind: camara, topic: frio/camara-2, area: Fruta}
  camara-3: {kind: camara, topic: frio/camara-3, area: Congelados}
  camara-4: {kind: camara, topic: frio/camara-4, area: Congelados}
  camara-13: {kind: camara, topic: frio/camara-13, area: Expedición}
  cinta-1: {kind: cinta, topic: linea/cinta-1, area: Envasado}
  cinta-2: {kind: cinta, topic: linea/cinta-2, area: Envasado}
  cinta-3: {kind: cinta, topic: linea/cinta-3, area: Expedición, aliases: [cinta de palés, pallet conveyor]}
  compresor-1: {kind: compresor, topic: frio/compresor-1, area: Sala de máquinas}
  compresor-2: {kind: compresor, topic: frio/compresor-2, area: Sala de máquinas}
  pasteurizador-1: {kind: pasteurizador, topic: linea/pasteurizador-1, area: Lácteos}
  luz-1: {kind: luz, topic: luz/1, area: Envasado}
  luz-2: {kind: luz, topic: luz/2, area: Expedición}
  corte-nh3: {kind: corte_amoniaco, topic: frio/corte-nh3, area: Sala de máquinas}

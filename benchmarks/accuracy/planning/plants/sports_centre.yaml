# A fictional plant. It and its cases are model-written, and the cases are model-labelled.
name: Polideportivo El Olivar
timezone: Europe/Madrid
language: es

areas:
  Natación: {aliases: [zona de agua, pool hall]}
  Pabellón: {aliases: [sports hall]}
  Vestuarios: {aliases: [changing rooms]}
  Sala de musculación: {aliases: [gimnasio, gym, weights room]}
  Pistas exteriores: {aliases: [exterior, outdoor courts]}
  Sala de filtros: {aliases: [filter room]}

kinds:
  piscina:
    aliases: [vaso, pool]
    points:
      temperatura_c: {type: number, unit: degC, aliases: [temperatura, temperatura del agua, temperature, water temperature]}
      consigna_c: {type: number, unit: degC, aliases: [consigna, setpoint]}
      cloro_mg_l: {type: number, unit: mg/L, aliases: [cloro, cloro libre, chlorine]}
      ph: {type: number, aliases: [pH]}
    actions:
      fijar_consigna: {description: Fija la consigna de temperatura del agua., sets: consigna_c, min: 24, max: 38, step: 0.5, auto: {max_step: 1}}
  depuradora:
    aliases: [bomba de filtración, bomba, filter pump, pump]
    points:
      en_marcha: {type: boolean, value_aliases: {"true": [en marcha, running], "false": [parada, stopped]}}
      frecuencia_hz: {type: integer, unit: Hz, aliases: [frecuencia, velocidad, frequency, speed]}
      caudal_m3h: {type: number, unit: m^3/h, aliases: [caudal, flow]}
    actions:
      fijar_marcha: {description: Arranca o para una depuradora., sets: en_marcha, auto: {values: ["true"]}}
      fijar_frecuencia: {description: Fija la frecuencia del variador., sets: frecuencia_hz, min: 20, max: 50, auto: {max_step: 5}}
  ventilacion:
    aliases: [ventilación, UTA, ventilation, air handler]
    points:
      co2_ppm: {type: integer, unit: ppm, aliases: [CO2]}
      aire_exterior_pct: {type: integer, unit: "%", aliases: [aire exterior, fresh air, outside air]}
      programa:
        type: enum
        values: [reducido, confort, evento]
        aliases: [modo, mode, programme]
        value_aliases: {reducido: [setback], confort: [comfort], evento: [event]}
    actions:
      fijar_aire_exterior: {description: Fija el porcentaje de aire exterior., sets: aire_exterior_pct, min: 10, max: 100, step: 5, auto: {max_step: 25}}
      fijar_programa: {description: Cambia el programa de ventilación., sets: programa, auto: true}
  alumbrado:
    aliases: [focos, luces, lights, floodlights]
    points:
      encendido: {type: boolean, value_aliases: {"true": [encendido, "on"], "false": [apagado, "off"]}}
      nivel_pct: {type: integer, unit: "%", aliases: [nivel, intensidad, brightness, level]}
    actions:
      conmutar: {description: Enciende o apaga el alumbrado., sets: encendido, auto: true}
      fijar_nivel: {description: Regula la intensidad del alumbrado., sets: nivel_pct, min: 10, max: 100, auto: {max_step: 40}}

devices:
  piscina-1: {kind: piscina, topic: olivar/piscina-1, area: Natación, name: Piscina grande, aliases: [vaso grande, main pool]}
  piscina-2: {kind: piscina, topic: olivar/piscina-2, area: Natación, name: Piscina de enseñanza, aliases: [piscina pequeña, teaching pool]}
  piscina-3: {kind: piscina, topic: olivar/piscina-3, area: Natación, name: Spa, aliases: [jacuzzi, hot tub]}
  depuradora-1: {kind: depuradora, topic: olivar/depuradora-1, area: Sala de filtros}
  depuradora-2: {kind: depuradora, topic: olivar/depuradora-2, area: Sala de filtros}
  depuradora-3: {kind: depuradora, topic: olivar/depuradora-3, area: Sala de filtros}
  depuradora-4: {kind: depuradora, topic: olivar/depuradora-4, area: Sala de filtros, aliases: [depuradora de reserva, spare pump]}
  uta-1: {kind: ventilacion, topic: olivar/uta-1, area: Pabellón}
  uta-2: {kind: ventilacion, topic: olivar/uta-2, area: Vestuarios}
  uta-3: {kind: ventilacion, topic: olivar/uta-3, area: Sala de musculación}
  focos-1: {kind: alumbrado, topic: olivar/focos-1, area: Pabellón}
  focos-2: {kind: alumbrado, topic: olivar/focos-2, area: Natación}
  focos-3: {kind: alumbrado, topic: olivar/focos-3, area: Pistas exteriores, aliases: [focos de pádel, padel lights]}
  focos-4: {kind: alumbrado, topic: olivar/focos-4, area: Pistas exteriores, aliases: [focos de tenis, tennis lights]}

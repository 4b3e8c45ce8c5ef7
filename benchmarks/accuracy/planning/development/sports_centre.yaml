# These cases are model-written and model-labelled.
plant: ../plants/sports_centre.yaml
now: 2027-02-20T18:20
state:
  piscina-1: {temperatura_c: 26.4, consigna_c: 27.5, cloro_mg_l: 1.3, ph: 7.4}
  piscina-2: {temperatura_c: 30.2, consigna_c: 30, cloro_mg_l: 0.7, ph: 7.2}
  piscina-3: {temperatura_c: 34.1, consigna_c: 36, cloro_mg_l: 1.6, ph: 7.7}
  depuradora-1: {en_marcha: true, frecuencia_hz: 44, caudal_m3h: 112.5}
  depuradora-2: {en_marcha: true, frecuencia_hz: 37, caudal_m3h: 48.2}
  depuradora-3: {en_marcha: true, frecuencia_hz: 31, caudal_m3h: 19.6}
  depuradora-4: {en_marcha: false, frecuencia_hz: 35, caudal_m3h: 0}
  uta-1: {co2_ppm: 780, aire_exterior_pct: 40, programa: confort}
  uta-2: {co2_ppm: 610, aire_exterior_pct: 55, programa: confort}
  uta-3: {co2_ppm: 1250, aire_exterior_pct: 30, programa: confort}
  focos-1: {encendido: true, nivel_pct: 70}
  focos-2: {encendido: true, nivel_pct: 85}
  focos-3: {encendido: false, nivel_pct: 90}
  focos-4: {encendido: false, nivel_pct: 75}
cases:
- id: sports_centre-conversational-en-2
  kind: conversational
  language: en
  text: the gym stinks tbh. whack its fresh air up by 20
  expect:
    commands:
    - {device: uta-3, action: fijar_aire_exterior, value: 50}
- id: sports_centre-conversational-en-5
  kind: conversational
  language: en
  text: Match starts soon so we need the sports hall ventilation in event mode and the sports hall lights at full brightness
  expect:
    commands:
    - {device: uta-1, action: fijar_programa, value: evento}
    - {device: focos-1, action: fijar_nivel, value: 100}
- id: sports_centre-conversational-en-8
  kind: conversational
  language: en
  text: Filter pump 3 is making a horrible grinding noise, shut it off before it eats itself
  expect:
    commands:
    - {device: depuradora-3, action: fijar_marcha, value: false}
- id: sports_centre-conversational-es-3
  kind: conversational
  language: es
  text: Voy a limpiar el prefiltro. Arráncame la depuradora de reserva y me paras la 1
  expect:
    commands:
    - {device: depuradora-4, action: fijar_marcha, value: true}
    - {device: depuradora-1, action: fijar_marcha, value: false}
- id: sports_centre-conversational-es-6
  kind: conversational
  language: es
  text: Que dice el encargado que pongas ya el jacuzzi a treinta y siete, hazlo cuando leas esto
  expect:
    commands:
    - {device: piscina-3, action: fijar_consigna, value: 37}
- id: sports_centre-dependent-en-1
  kind: dependent
  language: en
  text: If CO2 in the gym is over 1000, set its fresh air to 60%
  expect:
    commands:
    - {device: uta-3, action: fijar_aire_exterior, value: 60}
- id: sports_centre-dependent-en-4
  kind: dependent
  language: en
  text: Put the air handler with the lowest CO2 into setback
  expect:
    commands:
    - {device: uta-2, action: fijar_programa, value: reducido}
- id: sports_centre-dependent-es-1
  kind: dependent
  language: es
  text: Si el cloro de la piscina pequeña está por debajo de 1, sube la depuradora 2 a 45 Hz
  expect:
    commands:
    - {device: depuradora-2, action: fijar_frecuencia, value: 45}
- id: sports_centre-dependent-es-4
  kind: dependent
  language: es
  text: Las UTA que tengan menos de un 45% de aire exterior, ponlas al 50
  expect:
    commands:
    - {device: uta-1, action: fijar_aire_exterior, value: 50}
    - {device: uta-3, action: fijar_aire_exterior, value: 50}
- id: sports_centre-reasoning-en-1
  kind: reasoning
  language: en
  text: How much warmer is the teaching pool than the main pool?
  expect:
    says: ['3.8']
- id: sports_centre-reasoning-en-4
  kind: reasoning
  language: en
  text: Add up the flow of all the filter pumps for me
  expect:
    says: ['180.3']
- id: sports_centre-reasoning-es-1
  kind: reasoning
  language: es
  text: ¿Cuánto le falta al jacuzzi para alcanzar la consigna?
  expect:
    says: ['1.9']
- id: sports_centre-reasoning-es-4
  kind: reasoning
  language: es
  text: cuantas depuradoras hay funcionando
  expect:
    says: ['3']
- {id: sports_centre-lookalike-en-1, kind: lookalike, language: en, text: 'Incident report: lifeguard switched off the pool hall lights at 16:05 by accident, restored
    within a minute'}
- {id: sports_centre-lookalike-en-4, kind: lookalike, language: en, text: is it a good idea to run depuradora-1 at 50 Hz all weekend}
- {id: sports_centre-lookalike-en-7, kind: lookalike, language: en, text: never stop filter pump 2 while there are kids in the water}
- {id: sports_centre-lookalike-es-3, kind: lookalike, language: es, text: Como bajes la depuradora 1 a 20 Hz se nos pone el agua verde}
- {id: sports_centre-lookalike-es-6, kind: lookalike, language: es, text: Una señora me ha gritado "¡sube la piscina pequeña a 33!" y le he dicho que ni hablar}
- id: sports_centre-plain-en-2
  kind: plain
  language: en
  text: Turn on focos-4
  expect:
    commands:
    - {device: focos-4, action: conmutar, value: true}
- id: sports_centre-conversational-en-1
  kind: conversational
  language: en
  text: Baby swim class coming up, any chance you could pop the teaching pool on 31?
  expect:
    commands:
    - {device: piscina-2, action: fijar_consigna, value: 31}
- id: sports_centre-conversational-en-3
  kind: conversational
  language: en
  text: Physio asked for the hot tub at 95 Fahrenheit, can you sort that
  expect:
    commands:
    - {device: piscina-3, action: fijar_consigna, value: 35}
- id: sports_centre-conversational-en-4
  kind: conversational
  language: en
  text: Lads are waiting in the dark, tennis lights on please. Oops, I mean the padel lights
  expect:
    commands:
    - {device: focos-3, action: conmutar, value: true}
- id: sports_centre-conversational-en-6
  kind: conversational
  language: en
  text: hardly anyone's in, go ahead and drop all the air handlers to setback
  expect:
    commands:
    - {device: uta-1, action: fijar_programa, value: reducido}
    - {device: uta-2, action: fijar_programa, value: reducido}
    - {device: uta-3, action: fijar_programa, value: reducido}
- id: sports_centre-conversational-en-7
  kind: conversational
  language: en
  earlier: [Set depuradora-2 to 40 Hz]
  text: still a bit cloudy, another 2 Hz
  expect:
    commands:
    - {device: depuradora-2, action: fijar_frecuencia, value: 42}
- id: sports_centre-conversational-es-1
  kind: conversational
  language: es
  text: Los del club dicen que el agua está helada, súbeme medio grado la piscina grande, porfi
  expect:
    commands:
    - {device: piscina-1, action: fijar_consigna, value: 28}
- id: sports_centre-conversational-es-2
  kind: conversational
  language: es
  text: ya no se ve un pimiento, enciendeme los focos de padel y los de tenis
  expect:
    commands:
    - {device: focos-3, action: conmutar, value: true}
    - {device: focos-4, action: conmutar, value: true}
- id: sports_centre-conversational-es-4
  kind: conversational
  language: es
  text: Empieza yoga, ¿puedes dejar las luces del pabellón a la mitad de como están ahora?
  expect:
    commands:
    - {device: focos-1, action: fijar_nivel, value: 35}
- id: sports_centre-conversational-es-5
  kind: conversational
  language: es
  text: el aire exterior de vestuarios al 70, o mira, mejor al 80, que hay mucho vaho
  expect:
    commands:
    - {device: uta-2, action: fijar_aire_exterior, value: 80}
- id: sports_centre-conversational-es-7
  kind: conversational
  language: es
  earlier: [Pon la UTA del pabellón en modo evento]
  text: también la del gimnasio
  expect:
    commands:
    - {device: uta-3, action: fijar_programa, value: evento}
- id: sports_centre-conversational-es-8
  kind: conversational
  language: es
  text: la depuradora 2 vibra un monton, aflojale 4 hercios a ver
  expect:
    commands:
    - {device: depuradora-2, action: fijar_frecuencia, value: 33}
- id: sports_centre-dependent-en-2
  kind: dependent
  language: en
  text: should the main pool be colder than 26, raise its setpoint to 28.5
  expect:
    says: ['26.4']
- id: sports_centre-dependent-en-3
  kind: dependent
  language: en
  text: Set depuradora-3 to 5 Hz less than depuradora-1
  expect:
    commands:
    - {device: depuradora-3, action: fijar_frecuencia, value: 39}
- id: sports_centre-dependent-en-5
  kind: dependent
  language: en
  text: make the sports hall lights as bright as the pool hall ones
  expect:
    commands:
    - {device: focos-1, action: fijar_nivel, value: 85}
- id: sports_centre-dependent-en-6
  kind: dependent
  language: en
  text: Start the spare pump if pump 1's flow has dropped below 100
  expect:
    says: ['112.5']
- id: sports_centre-dependent-es-2
  kind: dependent
  language: es
  text: pon el pabellon en modo evento si el CO2 de alli pasa de 900
  expect:
    says: ['780']
- id: sports_centre-dependent-es-3
  kind: dependent
  language: es
  text: A la piscina más fría súbele un grado la consigna
  expect:
    commands:
    - {device: piscina-1, action: fijar_consigna, value: 28.5}
- id: sports_centre-dependent-es-5
  kind: dependent
  language: es
  text: Si el spa todavía no ha llegado a 35 grados, pon su consigna en 37,5
  expect:
    commands:
    - {device: piscina-3, action: fijar_consigna, value: 37.5}
- id: sports_centre-dependent-es-6
  kind: dependent
  language: es
  text: mira el caudal de la depuradora 3 y si no llega a 25 subela a 36 Hz
  expect:
    commands:
    - {device: depuradora-3, action: fijar_frecuencia, value: 36}
- id: sports_centre-reasoning-en-2
  kind: reasoning
  language: en
  text: whats the average CO2 over the three air handlers
  expect:
    says: ['880']
- id: sports_centre-reasoning-en-3
  kind: reasoning
  language: en
  text: Which air handler is taking in the most fresh air, percentage-wise?
  expect:
    says: [uta-2]
- id: sports_centre-reasoning-en-5
  kind: reasoning
  language: en
  text: Does the hot tub have a higher pH than the main pool?
  expect:
    says: ['7.7', '7.4']
- id: sports_centre-reasoning-en-6
  kind: reasoning
  language: en
  text: By how much is the gym over the 900 ppm CO2 guideline?
  expect:
    says: ['350']
- id: sports_centre-reasoning-es-2
  kind: reasoning
  language: es
  text: media de cloro de las tres piscinas?
  expect:
    says: ['1.2']
- id: sports_centre-reasoning-es-3
  kind: reasoning
  language: es
  text: De las depuradoras que están en marcha, ¿cuál mueve menos caudal?
  expect:
    says: [depuradora-3]
- id: sports_centre-reasoning-es-5
  kind: reasoning
  language: es
  text: ¿Cuántos hercios más lleva la depuradora 1 que la 3?
  expect:
    says: ['13']
- id: sports_centre-reasoning-es-6
  kind: reasoning
  language: es
  text: ¿Está la piscina de enseñanza por encima de 29 grados?
  expect:
    says: ['30.2']
- {id: sports_centre-lookalike-en-2, kind: lookalike, language: en, text: 'Heat the main pool to 31 and the swim club will be up in arms, trust me'}
- {id: sports_centre-lookalike-en-3, kind: lookalike, language: en, text: 'Comment card from a member: "turn the hot tub up to 38!!" Filed with the others.'}
- {id: sports_centre-lookalike-en-5, kind: lookalike, language: en, text: 'I was going to ask you to turn on the tennis lights but they cancelled, so forget it'}
- {id: sports_centre-lookalike-en-6, kind: lookalike, language: en, text: 'Training quiz, question 4: when would you put uta-1 in event mode?'}
- {id: sports_centre-lookalike-es-1, kind: lookalike, language: es, text: 'Libro de registro, 8:00: consigna del vaso grande a 28 para la competición, retirada a
    mediodía'}
- {id: sports_centre-lookalike-es-2, kind: lookalike, language: es, text: 'El conserje enciende los focos de pádel a las siete, no te preocupes por eso'}
- {id: sports_centre-lookalike-es-4, kind: lookalike, language: es, text: Para la depuradora 3 tenemos revisión el martes}
- {id: sports_centre-lookalike-es-5, kind: lookalike, language: es, text: '¿quién puso las luces del pabellón al 100 el domingo?'}
- {id: sports_centre-lookalike-es-7, kind: lookalike, language: es, text: 'estoy dudando si poner vestuarios en reducido, tu que harias'}
- id: sports_centre-plain-en-1
  kind: plain
  language: en
  text: Set piscina-1 to 28 degrees
  expect:
    commands:
    - {device: piscina-1, action: fijar_consigna, value: 28}
- id: sports_centre-plain-es-1
  kind: plain
  language: es
  text: Pon la depuradora-1 a 42 Hz
  expect:
    commands:
    - {device: depuradora-1, action: fijar_frecuencia, value: 42}
- id: sports_centre-plain-es-2
  kind: plain
  language: es
  text: Pon el aire exterior de uta-1 al 50%
  expect:
    commands:
    - {device: uta-1, action: fijar_aire_exterior, value: 50}

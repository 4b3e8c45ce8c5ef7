# These cases are model-written and model-labelled, without access to the product's code or prompts.
plant: ../plants/almazara.yaml
now: 2027-11-23T17:40
state:
  cinta-1: {en_marcha: true, corriente_a: 8.6}
  cinta-2: {en_marcha: true, corriente_a: 6.1}
  cinta-3: {en_marcha: false, corriente_a: 0}
  batidora-1: {temp_masa_c: 27.8, consigna_c: 27, tiempo_batido_min: 60}
  batidora-2: {temp_masa_c: 29.4, consigna_c: 28.5, tiempo_batido_min: 75}
  batidora-3: {temp_masa_c: 23.2, consigna_c: 24, tiempo_batido_min: 40}
  bomba-1: {velocidad_pct: 62, presion_bar: 2.3, caudal_t_h: 4.6}
  bomba-2: {velocidad_pct: 74, presion_bar: 2.9, caudal_t_h: 5.5}
  bomba-3: {velocidad_pct: 45, presion_bar: 3.6, caudal_t_h: 2.1}
  deposito-1: {nivel_pct: 91, temp_aceite_c: 17.5, entrada_abierta: true}
  deposito-2: {nivel_pct: 58, temp_aceite_c: 16.2, entrada_abierta: false}
  deposito-3: {nivel_pct: 87, temp_aceite_c: 18.9, entrada_abierta: true}
  deposito-4: {nivel_pct: 24, temp_aceite_c: 14.6, entrada_abierta: false}
  caldera-1: {temp_agua_c: 56.5, consigna_agua_c: 60}
cases:
  - id: almazara-plain-en-1
    kind: plain
    language: en
    text: Start the leaf conveyor
    expect: {commands: [{device: cinta-3, action: fijar_marcha, value: true}]}
  - id: almazara-plain-es-1
    kind: plain
    language: es
    text: Pon la bomba 2 al 68 %
    expect: {commands: [{device: bomba-2, action: fijar_velocidad, value: 68}]}

  - id: almazara-conversational-en-1
    kind: conversational
    language: en
    text: Fruit's coming in very green today so I'd like malaxer 1 mixing for an hour and a half
    expect: {commands: [{device: batidora-1, action: fijar_tiempo_batido, value: 90}]}
  - id: almazara-conversational-en-2
    kind: conversational
    language: en
    text: decanter's struggling, ease the line 2 pump back 8 points will you
    expect: {commands: [{device: bomba-2, action: fijar_velocidad, value: 66}]}
  - id: almazara-conversational-en-3
    kind: conversational
    language: en
    text: We're changing over. Shut the inlet on the picual tank and open up the arbequina one.
    expect:
      commands:
        - {device: deposito-1, action: fijar_entrada, value: false}
        - {device: deposito-2, action: fijar_entrada, value: true}
  - id: almazara-conversational-en-4
    kind: conversational
    language: en
    earlier: ["What's the setpoint on the organic malaxer?"]
    text: ok make it 25.5
    expect: {commands: [{device: batidora-3, action: fijar_consigna, value: 25.5}]}
  - id: almazara-conversational-en-5
    kind: conversational
    language: en
    text: Could you get all three malaxers onto a 26 degree setpoint? The buyer wants it labelled cold extracted
    expect:
      commands:
        - {device: batidora-1, action: fijar_consigna, value: 26}
        - {device: batidora-2, action: fijar_consigna, value: 26}
        - {device: batidora-3, action: fijar_consigna, value: 26}
  - id: almazara-conversational-en-6
    kind: conversational
    language: en
    text: kill the washer belt, no wait, not that one, the unloading belt
    expect: {commands: [{device: cinta-1, action: fijar_marcha, value: false}]}
  - id: almazara-conversational-es-1
    kind: conversational
    language: es
    text: Métele 4 grados más a la caldera, que la aceituna viene helada
    expect: {commands: [{device: caldera-1, action: fijar_consigna_agua, value: 64}]}
  - id: almazara-conversational-es-2
    kind: conversational
    language: es
    text: Buenas tardes, ¿podrías cerrar la entrada del depósito de hojiblanca? Van a tomar muestra los del laboratorio
    expect: {commands: [{device: deposito-3, action: fijar_entrada, value: false}]}
  - id: almazara-conversational-es-3
    kind: conversational
    language: es
    earlier: ["Pon la bomba 1 al 55"]
    text: y la de la línea ecológica igual
    expect: {commands: [{device: bomba-3, action: fijar_velocidad, value: 55}]}
  - id: almazara-conversational-es-4
    kind: conversational
    language: es
    text: a la batidora 2 quítale un cuarto de hora de batido porfa
    expect: {commands: [{device: batidora-2, action: fijar_tiempo_batido, value: 60}]}
  - id: almazara-conversational-es-5
    kind: conversational
    language: es
    text: Sube la bomba 1 al 80, perdón, al 70 quería decir
    expect: {commands: [{device: bomba-1, action: fijar_velocidad, value: 70}]}
  - id: almazara-conversational-es-6
    kind: conversational
    language: es
    text: Ya no quedan remolques, así que para la cinta de descarga y de paso déjame la caldera en 55
    expect:
      commands:
        - {device: cinta-1, action: fijar_marcha, value: false}
        - {device: caldera-1, action: fijar_consigna_agua, value: 55}

  - id: almazara-dependent-en-1
    kind: dependent
    language: en
    text: Stop the washer conveyor if it's pulling more than 8 amps
    expect: {commands: []}
  - id: almazara-dependent-en-2
    kind: dependent
    language: en
    text: Close the inlet on any tank that's more than 85% full
    expect:
      commands:
        - {device: deposito-1, action: fijar_entrada, value: false}
        - {device: deposito-3, action: fijar_entrada, value: false}
  - id: almazara-dependent-en-3
    kind: dependent
    language: en
    text: Run pump 1 five points slower than pump 2
    expect: {commands: [{device: bomba-1, action: fijar_velocidad, value: 69}]}
  - id: almazara-dependent-es-1
    kind: dependent
    language: es
    text: Mira la masa de la batidora 2 y, si pasa de 29 grados, bájale la consigna a 27
    expect: {commands: [{device: batidora-2, action: fijar_consigna, value: 27}]}
  - id: almazara-dependent-es-2
    kind: dependent
    language: es
    text: Ponle a la batidora ecológica el mismo tiempo de batido que tiene la 1
    expect: {commands: [{device: batidora-3, action: fijar_tiempo_batido, value: 60}]}
  - id: almazara-dependent-es-3
    kind: dependent
    language: es
    text: Abre la entrada del depósito que esté más vacío
    expect: {commands: [{device: deposito-4, action: fijar_entrada, value: true}]}

  - id: almazara-reasoning-en-1
    kind: reasoning
    language: en
    text: What's the average paste temperature across the malaxers?
    expect: {says: ["26.8"]}
  - id: almazara-reasoning-en-2
    kind: reasoning
    language: en
    text: How many tanks are at least half full?
    expect: {says: [["3", three]]}
  - id: almazara-reasoning-en-3
    kind: reasoning
    language: en
    text: any tanks with the oil below 17 degrees? which ones
    expect: {says: [[deposito-2, Depósito de arbequina, arbequina], [deposito-4, Depósito de lampante, lampante]]}
  - id: almazara-reasoning-en-4
    kind: reasoning
    language: en
    text: How far short of its setpoint is the boiler water?
    expect: {says: ["3.5"]}
  - id: almazara-reasoning-es-1
    kind: reasoning
    language: es
    text: ¿Cuántas toneladas por hora estamos metiendo entre las tres bombas?
    expect: {says: ["12.2"]}
  - id: almazara-reasoning-es-2
    kind: reasoning
    language: es
    text: ¿Cuál es la bomba que va con más presión?
    expect: {says: [[bomba-3, Bomba 3]]}
  - id: almazara-reasoning-es-3
    kind: reasoning
    language: es
    text: ¿Está más lleno el depósito de hojiblanca que el de picual?
    expect: {says: ["no"]}
  - id: almazara-reasoning-es-4
    kind: reasoning
    language: es
    text: Dime qué diferencia de amperios hay entre la cinta de descarga y la de la lavadora
    expect: {says: ["2.5"]}

  - id: almazara-lookalike-en-1
    kind: lookalike
    language: en
    text: The old manual says "set the malaxer 2 setpoint to 34 for maximum yield". Nobody's done that here in years.
    expect: {commands: []}
  - id: almazara-lookalike-en-2
    kind: lookalike
    language: en
    text: Heads up, run pump 3 at 90 and you'll blow the hose off, it happened last season
    expect: {commands: []}
  - id: almazara-lookalike-en-3
    kind: lookalike
    language: en
    text: Night shift normally turns the boiler down to 50 once the yard is empty
    expect: {commands: []}
  - id: almazara-lookalike-es-1
    kind: lookalike
    language: es
    text: "Parte del turno de mañana: 09:15 parada cinta de la lavadora por atasco, 09:40 arrancada de nuevo, sin más incidencias"
    expect: {commands: []}
  - id: almazara-lookalike-es-2
    kind: lookalike
    language: es
    text: Ni se te ocurra abrir la entrada del depósito de lampante, que falta por limpiar la tubería
    expect: {commands: []}
  - id: almazara-lookalike-es-3
    kind: lookalike
    language: es
    text: Si subiéramos la batidora 1 a 30 grados sacaríamos más aceite, pero perderíamos el frutado
    expect: {commands: []}

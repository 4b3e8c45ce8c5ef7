# These cases are model-written and model-labelled.
plant: ../plants/greenhouse.yaml
now: 2027-04-06T11:15
state:
  ventana-1: {apertura_pct: 40}
  ventana-2: {apertura_pct: 55}
  ventana-3: {apertura_pct: 25}
  ventana-4: {apertura_pct: 10}
  calefactor-1: {temperatura_c: 26.3, humedad_pct: 71, consigna_c: 18, modo: dia}
  calefactor-2: {temperatura_c: 23.9, humedad_pct: 84, consigna_c: 19.5, modo: dia}
  calefactor-3: {temperatura_c: 20.6, humedad_pct: 79, consigna_c: 22, modo: dia}
  bomba-1: {en_marcha: true, caudal_m3h: 14.6, consigna_presion_bar: 2.4}
  bomba-2: {en_marcha: true, caudal_m3h: 3.8, consigna_presion_bar: 3.6}
  bomba-3: {en_marcha: false, caudal_m3h: 0, consigna_presion_bar: 3}
  deposito-1: {nivel_pct: 38, volumen_m3: 190}
  deposito-2: {nivel_pct: 82, volumen_m3: 41}
  deposito-3: {nivel_pct: 27, volumen_m3: 2.7}
cases:
  - id: greenhouse-conversational-en-1
    kind: conversational
    language: en
    text: "Morning! It's like a sauna in with the peppers, mind opening their vent to 50?"
    expect:
      commands:
        - {device: ventana-3, action: fijar_apertura, value: 50}
  - id: greenhouse-conversational-en-2
    kind: conversational
    language: en
    text: "the far drippers are barely dribbling, nudge the drip pump up 0.3 bar"
    expect:
      commands:
        - {device: bomba-1, action: fijar_presion, value: 2.7}
  - id: greenhouse-conversational-en-3
    kind: conversational
    language: en
    text: "Nozzle supplier recommends 400 kPa so let's put the misting pump on that"
    expect:
      commands:
        - {device: bomba-2, action: fijar_presion, value: 4}
  - id: greenhouse-conversational-en-4
    kind: conversational
    language: en
    text: "wind's picking up, get both tomato house vents down to 30 pls"
    expect:
      commands:
        - {device: ventana-1, action: fijar_apertura, value: 30}
        - {device: ventana-2, action: fijar_apertura, value: 30}
  - id: greenhouse-conversational-en-5
    kind: conversational
    language: en
    text: "Put heater 1 in night mode. Sorry, heater 2, not 1."
    expect:
      commands:
        - {device: calefactor-2, action: fijar_modo, value: noche}
  - id: greenhouse-conversational-en-6
    kind: conversational
    language: en
    text: "Fire up the well pump and knock the misting pump off, we're done with it for today"
    expect:
      commands:
        - {device: bomba-3, action: fijar_marcha, value: true}
        - {device: bomba-2, action: fijar_marcha, value: false}
  - id: greenhouse-conversational-en-7
    kind: conversational
    language: en
    earlier: [Set the nursery heater to 23]
    text: "hmm actually make it 23.5"
    expect:
      commands:
        - {device: calefactor-3, action: fijar_consigna, value: 23.5}
  - id: greenhouse-conversational-en-8
    kind: conversational
    language: en
    text: "We're fumigating so I'd like the nursery vent shut completley, thanks"
    expect:
      commands:
        - {device: ventana-4, action: fijar_apertura, value: 0}
  - id: greenhouse-conversational-es-1
    kind: conversational
    language: es
    text: "Oye, cuando puedas ábreme la cenital norte al 65, que está pegando el sol"
    expect:
      commands:
        - {device: ventana-1, action: fijar_apertura, value: 65}
  - id: greenhouse-conversational-es-2
    kind: conversational
    language: es
    text: "a la calefaccion del semillero metele un gradito mas que las plantulas van lentas"
    expect:
      commands:
        - {device: calefactor-3, action: fijar_consigna, value: 23}
  - id: greenhouse-conversational-es-3
    kind: conversational
    language: es
    text: "Ha reventado un ramal, corta la bomba de goteo ya!"
    expect:
      commands:
        - {device: bomba-1, action: fijar_marcha, value: false}
  - id: greenhouse-conversational-es-4
    kind: conversational
    language: es
    text: "Dice la AEMET que viene granizo, así que ciérrame todas las ventanas"
    expect:
      commands:
        - {device: ventana-1, action: fijar_apertura, value: 0}
        - {device: ventana-2, action: fijar_apertura, value: 0}
        - {device: ventana-3, action: fijar_apertura, value: 0}
        - {device: ventana-4, action: fijar_apertura, value: 0}
  - id: greenhouse-conversational-es-5
    kind: conversational
    language: es
    text: "Ponme la bomba de nebulización a 3,2 bar, bueno no, mejor a 3,4"
    expect:
      commands:
        - {device: bomba-2, action: fijar_presion, value: 3.4}
  - id: greenhouse-conversational-es-6
    kind: conversational
    language: es
    text: "Necesito la consigna del calefactor de pimiento en veinte y medio y, ya que estás, la ventana 3 al 15"
    expect:
      commands:
        - {device: calefactor-2, action: fijar_consigna, value: 20.5}
        - {device: ventana-3, action: fijar_apertura, value: 15}
  - id: greenhouse-conversational-es-7
    kind: conversational
    language: es
    earlier: [Abre la cenital norte al 60%]
    text: "y la sur igual"
    expect:
      commands:
        - {device: ventana-2, action: fijar_apertura, value: 60}
  - id: greenhouse-conversational-es-8
    kind: conversational
    language: es
    text: "entra mucho poniente, quitale 20 puntos a la cenital sur anda"
    expect:
      commands:
        - {device: ventana-2, action: fijar_apertura, value: 35}
  - id: greenhouse-dependent-en-1
    kind: dependent
    language: en
    text: "If the reservoir is under 40%, start the well pump"
    expect:
      commands:
        - {device: bomba-3, action: fijar_marcha, value: true}
  - id: greenhouse-dependent-en-2
    kind: dependent
    language: en
    text: "open the north vent to 70 if it's over 28 degrees in the tomato house"
    expect: {says: ["26.3"]}
  - id: greenhouse-dependent-en-3
    kind: dependent
    language: en
    text: "Open the nursery vent to twice what the pepper house vent is at"
    expect:
      commands:
        - {device: ventana-4, action: fijar_apertura, value: 50}
  - id: greenhouse-dependent-en-4
    kind: dependent
    language: en
    text: "Stop whichever pump has the highest flow"
    expect:
      commands:
        - {device: bomba-1, action: fijar_marcha, value: false}
  - id: greenhouse-dependent-en-5
    kind: dependent
    language: en
    text: "Provided the rainwater tank's more than half full, take the misting pump up to 3.9 bar"
    expect:
      commands:
        - {device: bomba-2, action: fijar_presion, value: 3.9}
  - id: greenhouse-dependent-es-1
    kind: dependent
    language: es
    text: "Si la humedad en la nave de pimiento pasa del 80, abre su ventana al 45"
    expect:
      commands:
        - {device: ventana-3, action: fijar_apertura, value: 45}
  - id: greenhouse-dependent-es-2
    kind: dependent
    language: es
    text: "para la bomba de goteo si el deposito de abono esta por debajo del 15%"
    expect: {says: ["27"]}
  - id: greenhouse-dependent-es-3
    kind: dependent
    language: es
    text: "Ponle al calefactor 1 la misma consigna que tiene el 2"
    expect:
      commands:
        - {device: calefactor-1, action: fijar_consigna, value: 19.5}
  - id: greenhouse-dependent-es-4
    kind: dependent
    language: es
    text: "Las ventanas que estén a menos del 30%, ábrelas al 35"
    expect:
      commands:
        - {device: ventana-3, action: fijar_apertura, value: 35}
        - {device: ventana-4, action: fijar_apertura, value: 35}
  - id: greenhouse-dependent-es-5
    kind: dependent
    language: es
    text: "al calefactor que marque menos temperatura subele medio grado la consigna"
    expect:
      commands:
        - {device: calefactor-3, action: fijar_consigna, value: 22.5}
  - id: greenhouse-reasoning-en-1
    kind: reasoning
    language: en
    text: "What's the combined flow of the drip pump and the misting pump?"
    expect: {says: ["18.4"]}
  - id: greenhouse-reasoning-en-2
    kind: reasoning
    language: en
    text: "average humidity across the three heaters?"
    expect: {says: ["78"]}
  - id: greenhouse-reasoning-en-3
    kind: reasoning
    language: en
    text: "which vent is open the widest"
    expect: {says: ["ventana-2"]}
  - id: greenhouse-reasoning-en-4
    kind: reasoning
    language: en
    text: "How many degrees short of its setpoint is the nursery?"
    expect: {says: ["1.4"]}
  - id: greenhouse-reasoning-en-5
    kind: reasoning
    language: en
    text: "How many vents are more than 20% open?"
    expect: {says: ["3"]}
  - id: greenhouse-reasoning-es-1
    kind: reasoning
    language: es
    text: "¿Cuántos metros cúbicos tenemos entre la balsa y el depósito de pluviales?"
    expect: {says: ["231"]}
  - id: greenhouse-reasoning-es-2
    kind: reasoning
    language: es
    text: "que diferencia de temperatura hay entre la nave de tomate y el semillero"
    expect: {says: ["5.7"]}
  - id: greenhouse-reasoning-es-3
    kind: reasoning
    language: es
    text: "¿Cuál de los depósitos tiene el nivel más bajo?"
    expect: {says: ["deposito-3"]}
  - id: greenhouse-reasoning-es-4
    kind: reasoning
    language: es
    text: "¿Hay más humedad en el semillero que en la nave de pimiento?"
    expect: {says: ["79", "84"]}
  - id: greenhouse-reasoning-es-5
    kind: reasoning
    language: es
    text: "Sácame la apertura media de las cuatro ventanas"
    expect: {says: ["32.5"]}
  - id: greenhouse-lookalike-en-1
    kind: lookalike
    language: en
    text: "Log: north vent to 80 at 09:00, back to 40 at 10:30, no issues"
  - id: greenhouse-lookalike-en-2
    kind: lookalike
    language: en
    text: "Set the drip pump to 4.5 bar and every fitting in row 6 pops off, ask me how I know"
  - id: greenhouse-lookalike-en-3
    kind: lookalike
    language: en
    text: "what if we put the nursery heater on frost mode overnight, would the seedlings cope?"
  - id: greenhouse-lookalike-en-4
    kind: lookalike
    language: en
    text: "The old manual says \"close all vents before misting\", which explains a lot"
  - id: greenhouse-lookalike-en-5
    kind: lookalike
    language: en
    text: "No need to start the well pump, the tanker's coming"
  - id: greenhouse-lookalike-es-1
    kind: lookalike
    language: es
    text: "Anotación: bomba de goteo a 2,8 bar durante el lavado de filtros del lunes"
  - id: greenhouse-lookalike-es-2
    kind: lookalike
    language: es
    text: "Paco abre la cenital sur al 100 cada vez que hace calor y así nos entra la mosca blanca"
  - id: greenhouse-lookalike-es-3
    kind: lookalike
    language: es
    text: "no subas el calefactor 2 a 24, que el gasoil está por las nubes"
  - id: greenhouse-lookalike-es-4
    kind: lookalike
    language: es
    text: "¿Tú crees que conviene parar la bomba de nebulización?"
  - id: greenhouse-lookalike-es-5
    kind: lookalike
    language: es
    text: "El técnico me dijo \"pon la ventana 4 al 50\" pero eso era para la prueba de la semana pasada"
  - id: greenhouse-plain-en-1
    kind: plain
    language: en
    text: "Set ventana-3 to 40%"
    expect:
      commands:
        - {device: ventana-3, action: fijar_apertura, value: 40}
  - id: greenhouse-plain-en-2
    kind: plain
    language: en
    text: "Start bomba-3"
    expect:
      commands:
        - {device: bomba-3, action: fijar_marcha, value: true}
  - id: greenhouse-plain-es-1
    kind: plain
    language: es
    text: "Pon la consigna del calefactor-1 a 19"
    expect:
      commands:
        - {device: calefactor-1, action: fijar_consigna, value: 19}
  - id: greenhouse-plain-es-2
    kind: plain
    language: es
    text: "Abre la ventana-4 al 30%"
    expect:
      commands:
        - {device: ventana-4, action: fijar_apertura, value: 30}

# These cases are model-written and model-labelled.
plant: ../plants/hotel.yaml
now: 2027-03-12T17:30
state:
  fcu-1: {room_temp_c: 21.4, setpoint_c: 22, mode: heat}
  fcu-2: {room_temp_c: 23.1, setpoint_c: 22.5, mode: cool}
  fcu-3: {room_temp_c: 18.7, setpoint_c: 21, mode: heat}
  fcu-4: {room_temp_c: 24.8, setpoint_c: 20, mode: cool}
  light-1: {lit: true, brightness_pct: 80}
  light-2: {lit: true, brightness_pct: 55}
  light-3: {lit: true, brightness_pct: 90}
  light-4: {lit: false, brightness_pct: 60}
  ef-1: {speed_pct: 70, power_kw: 3.4}
  ef-2: {speed_pct: 45, power_kw: 1.2}
  ef-3: {speed_pct: 32, power_kw: 2.3}
  boiler-1: {running: true, flow_temp_c: 68.5, flow_setpoint_c: 72, pressure_bar: 2.1}
  boiler-2: {running: true, flow_temp_c: 63.2, flow_setpoint_c: 65, pressure_bar: 1.7}
  boiler-3: {running: false, flow_temp_c: 31.6, flow_setpoint_c: 60, pressure_bar: 1.4}
cases:
  - id: hotel-conversational-en-1
    kind: conversational
    language: en
    text: "Guests at table 12 say they're chilly, could you put the restaurant thermostat at 24 for me?"
    expect:
      commands:
        - {device: fcu-2, action: set_setpoint, value: 24}
  - id: hotel-conversational-en-2
    kind: conversational
    language: en
    text: "chef's about to start searing, crank the kitchen hood up another 15"
    expect:
      commands:
        - {device: ef-1, action: set_speed, value: 85}
  - id: hotel-conversational-en-3
    kind: conversational
    language: en
    text: "Chandelier to 40... no wait, make it 35, the projector is washed out"
    expect:
      commands:
        - {device: light-3, action: set_brightness, value: 35}
  - id: hotel-conversational-en-4
    kind: conversational
    language: en
    text: "The American group wants the ballroom at 68 Fahrenheit, go ahead and set that"
    expect:
      commands:
        - {device: fcu-3, action: set_setpoint, value: 20}
  - id: hotel-conversational-en-5
    kind: conversational
    language: en
    text: "getting dark out there so lets have the terrace lights on, and bring the lobby lights down to 65 while youre at it"
    expect:
      commands:
        - {device: light-4, action: switch_light, value: true}
        - {device: light-1, action: set_brightness, value: 65}
  - id: hotel-conversational-en-6
    kind: conversational
    language: en
    text: "Air quality check in ten minutes. I need all three extractors at 60% please"
    expect:
      commands:
        - {device: ef-1, action: set_speed, value: 60}
        - {device: ef-2, action: set_speed, value: 60}
        - {device: ef-3, action: set_speed, value: 60}
  - id: hotel-conversational-en-7
    kind: conversational
    language: en
    earlier: [Set the lobby lights to 70%]
    text: "thanks, same for the restaurant"
    expect:
      commands:
        - {device: light-2, action: set_brightness, value: 70}
  - id: hotel-conversational-en-8
    kind: conversational
    language: en
    text: "We're nowhere near full tonight so you can kill boiler 2, cheers"
    expect:
      commands:
        - {device: boiler-2, action: set_running, value: false}
  - id: hotel-conversational-es-1
    kind: conversational
    language: es
    text: "Buenas, ¿me pones el fancoil de recepción a 23? Que la puerta no para de abrirse"
    expect:
      commands:
        - {device: fcu-1, action: set_setpoint, value: 23}
  - id: hotel-conversational-es-2
    kind: conversational
    language: es
    text: "los de spinning se estan asando, bajale grado y medio a la consigna del gimnasio"
    expect:
      commands:
        - {device: fcu-4, action: set_setpoint, value: 18.5}
  - id: hotel-conversational-es-3
    kind: conversational
    language: es
    text: "Pon el extractor del garaje al 50, perdón, el de lavandería quería decir"
    expect:
      commands:
        - {device: ef-2, action: set_speed, value: 50}
  - id: hotel-conversational-es-4
    kind: conversational
    language: es
    text: "Llegan dos autobuses y se van a duchar todos a la vez, ve arrancando la caldera de reserva"
    expect:
      commands:
        - {device: boiler-3, action: set_running, value: true}
  - id: hotel-conversational-es-5
    kind: conversational
    language: es
    text: "Para la cena quiero las luces del comedor al 40 y el fancoil del comedor en modo calor, gracias"
    expect:
      commands:
        - {device: light-2, action: set_brightness, value: 40}
        - {device: fcu-2, action: set_mode, value: heat}
  - id: hotel-conversational-es-6
    kind: conversational
    language: es
    text: "la campana a tope porfa que se ha quemado una sarten"
    expect:
      commands:
        - {device: ef-1, action: set_speed, value: 100}
  - id: hotel-conversational-es-7
    kind: conversational
    language: es
    earlier: [Pon la consigna de impulsión de boiler-2 a 67]
    text: "Se queda corta, súbela otros 2 grados"
    expect:
      commands:
        - {device: boiler-2, action: set_flow_setpoint, value: 69}
  - id: hotel-conversational-es-8
    kind: conversational
    language: es
    text: "Ya han terminado de montar, déjame la lámpara de araña a la mitad de lo que está"
    expect:
      commands:
        - {device: light-3, action: set_brightness, value: 45}
  - id: hotel-dependent-en-1
    kind: dependent
    language: en
    text: "If the gym is above 24 degrees, drop its setpoint to 19"
    expect:
      commands:
        - {device: fcu-4, action: set_setpoint, value: 19}
  - id: hotel-dependent-en-2
    kind: dependent
    language: en
    text: "start the standby boiler if the main boiler's flow temp is under 60"
    expect: {says: ["68.5"]}
  - id: hotel-dependent-en-3
    kind: dependent
    language: en
    text: "Match the restaurant lights' brightness to the lobby's"
    expect:
      commands:
        - {device: light-2, action: set_brightness, value: 80}
  - id: hotel-dependent-en-4
    kind: dependent
    language: en
    text: "whichever extractor is running slowest, give it 10 more"
    expect:
      commands:
        - {device: ef-3, action: set_speed, value: 42}
  - id: hotel-dependent-en-5
    kind: dependent
    language: en
    text: "Check boiler-2's pressure and if it's below 1.8 bar shut it down"
    expect:
      commands:
        - {device: boiler-2, action: set_running, value: false}
  - id: hotel-dependent-es-1
    kind: dependent
    language: es
    text: "Si el salón de actos está a menos de 20 grados, súbele la consigna a 23"
    expect:
      commands:
        - {device: fcu-3, action: set_setpoint, value: 23}
  - id: hotel-dependent-es-2
    kind: dependent
    language: es
    text: "baja la campana al 55 solo si esta consumiendo mas de 4 kW"
    expect: {says: ["3.4"]}
  - id: hotel-dependent-es-3
    kind: dependent
    language: es
    text: "Deja la consigna de boiler-2 tres grados por debajo de la consigna de la caldera principal"
    expect:
      commands:
        - {device: boiler-2, action: set_flow_setpoint, value: 69}
  - id: hotel-dependent-es-4
    kind: dependent
    language: es
    text: "Las luces que pasen del 75% de brillo, bájalas al 70"
    expect:
      commands:
        - {device: light-1, action: set_brightness, value: 70}
        - {device: light-3, action: set_brightness, value: 70}
  - id: hotel-dependent-es-5
    kind: dependent
    language: es
    text: "Si las luces de la terraza están apagadas, enciéndelas"
    expect:
      commands:
        - {device: light-4, action: switch_light, value: true}
  - id: hotel-reasoning-en-1
    kind: reasoning
    language: en
    text: "How much warmer is the gym than the lobby?"
    expect: {says: ["3.4"]}
  - id: hotel-reasoning-en-2
    kind: reasoning
    language: en
    text: "total power of the extractors right now?"
    expect: {says: ["6.9"]}
  - id: hotel-reasoning-en-3
    kind: reasoning
    language: en
    text: "Which boiler has the lowest pressure?"
    expect: {says: ["boiler-3"]}
  - id: hotel-reasoning-en-4
    kind: reasoning
    language: en
    text: "how far off its setpoint is the ballroom"
    expect: {says: ["2.3"]}
  - id: hotel-reasoning-en-5
    kind: reasoning
    language: en
    text: "Is the laundry extractor running faster than the garage one?"
    expect: {says: ["45", "32"]}
  - id: hotel-reasoning-es-1
    kind: reasoning
    language: es
    text: "¿Qué velocidad media llevan los tres extractores?"
    expect: {says: ["49"]}
  - id: hotel-reasoning-es-2
    kind: reasoning
    language: es
    text: "cuantos grados le faltan a la caldera principal para llegar a consigna"
    expect: {says: ["3.5"]}
  - id: hotel-reasoning-es-3
    kind: reasoning
    language: es
    text: "¿Qué fancoil marca la temperatura más alta?"
    expect: {says: ["fcu-4"]}
  - id: hotel-reasoning-es-4
    kind: reasoning
    language: es
    text: "¿Cuántas luces hay encendidas ahora mismo?"
    expect: {says: ["3"]}
  - id: hotel-reasoning-es-5
    kind: reasoning
    language: es
    text: "Diferencia de presión entre boiler-1 y boiler-2?"
    expect: {says: ["0.4"]}
  - id: hotel-lookalike-en-1
    kind: lookalike
    language: en
    text: "14:10 set fcu-3 to 23 for the rehearsal, back to 21 afterwards. JM"
  - id: hotel-lookalike-en-2
    kind: lookalike
    language: en
    text: "Run the kitchen hood at 100 and you can't hear a thing at the pass"
  - id: hotel-lookalike-en-3
    kind: lookalike
    language: en
    text: "The wedding planner keeps saying \"dim the chandelier to 20\" but I told her not today"
  - id: hotel-lookalike-en-4
    kind: lookalike
    language: en
    text: "Should I stop boiler 2 or is it too early in the year"
  - id: hotel-lookalike-en-5
    kind: lookalike
    language: en
    text: "whatever you do don't turn off the lobby lights"
  - id: hotel-lookalike-es-1
    kind: lookalike
    language: es
    text: "Parte de mañana: caldera de reserva arrancada a las 7 y parada a las 9, sin incidencias"
  - id: hotel-lookalike-es-2
    kind: lookalike
    language: es
    text: "El recepcionista de noche siempre baja las luces del vestíbulo al 30 y luego se quejan"
  - id: hotel-lookalike-es-3
    kind: lookalike
    language: es
    text: "¿Qué pasaría si pongo el extractor del garaje al 90?"
  - id: hotel-lookalike-es-4
    kind: lookalike
    language: es
    text: "Para la caldera principal han llegado ya los repuestos"
  - id: hotel-lookalike-es-5
    kind: lookalike
    language: es
    text: "ayer subi la consigna del gimnasio a 22 y casi me matan"
  - id: hotel-plain-en-1
    kind: plain
    language: en
    text: "Set ef-2 to 55%"
    expect:
      commands:
        - {device: ef-2, action: set_speed, value: 55}
  - id: hotel-plain-en-2
    kind: plain
    language: en
    text: "Turn off light-3"
    expect:
      commands:
        - {device: light-3, action: switch_light, value: false}
  - id: hotel-plain-es-1
    kind: plain
    language: es
    text: "Pon la consigna de fcu-1 a 21"
    expect:
      commands:
        - {device: fcu-1, action: set_setpoint, value: 21}
  - id: hotel-plain-es-2
    kind: plain
    language: es
    text: "Pon ef-3 al 40%"
    expect:
      commands:
        - {device: ef-3, action: set_speed, value: 40}

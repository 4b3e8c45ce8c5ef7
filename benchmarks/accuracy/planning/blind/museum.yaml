# These cases are model-written and model-labelled, without access to the product's code or prompts.
plant: ../plants/museum.yaml
now: 2027-04-14T11:20
state:
  ahu-1: {room_temp_c: 21.4, setpoint_c: 20.5, fan_speed_pct: 55, co2_ppm: 780, filter_drop_pa: 140}
  ahu-2: {room_temp_c: 22.6, setpoint_c: 21, fan_speed_pct: 65, co2_ppm: 940, filter_drop_pa: 165}
  ahu-3: {room_temp_c: 19.3, setpoint_c: 19, fan_speed_pct: 40, co2_ppm: 560, filter_drop_pa: 215}
  ahu-4: {room_temp_c: 23.1, setpoint_c: 22, fan_speed_pct: 70, co2_ppm: 865, filter_drop_pa: 95}
  hum-1: {running: true, humidity_pct: 44, humidity_setpoint_pct: 45, power_kw: 2.4}
  hum-2: {running: true, humidity_pct: 53, humidity_setpoint_pct: 50, power_kw: 1.1}
  hum-3: {running: true, humidity_pct: 49, humidity_setpoint_pct: 52, power_kw: 3.2}
  hum-4: {running: false, humidity_pct: 38, humidity_setpoint_pct: 42, power_kw: 0}
  light-1: {lit: true, brightness_pct: 60, illuminance_lux: 150}
  light-2: {lit: true, brightness_pct: 75, illuminance_lux: 210}
  light-3: {lit: true, brightness_pct: 30, illuminance_lux: 48}
  light-4: {lit: false, brightness_pct: 90, illuminance_lux: 620}
  blind-1: {opening_pct: 80}
  blind-2: {opening_pct: 35}
  blind-3: {opening_pct: 50}
  case-1: {case_temp_c: 20.1, case_humidity_pct: 41}
  case-2: {case_temp_c: 18.7, case_humidity_pct: 51}
cases:
  - id: museum-plain-en-1
    kind: plain
    language: en
    text: Set the Egyptian gallery fan speed to 65%
    expect: {commands: [{device: ahu-1, action: set_fan_speed, value: 65}]}
  - id: museum-plain-es-1
    kind: plain
    language: es
    text: Enciende las luces del atrio
    expect: {commands: [{device: light-4, action: switch_light, value: true}]}

  - id: museum-conversational-en-1
    kind: conversational
    language: en
    text: Morning! The lender's courier thinks the portraits are a bit overlit, would you mind taking the spots in there down to 55%?
    expect: {commands: [{device: light-2, action: set_brightness, value: 55}]}
  - id: museum-conversational-en-2
    kind: conversational
    language: en
    text: knock a degree and a half off the atrium setpoint, front desk are roasting
    expect: {commands: [{device: ahu-4, action: set_setpoint, value: 20.5}]}
  - id: museum-conversational-en-3
    kind: conversational
    language: en
    earlier: ["Set the Egyptian gallery humidity setpoint to 48"]
    text: thanks, same for textiles please
    expect: {commands: [{device: hum-3, action: set_humidity, value: 48}]}
  - id: museum-conversational-en-4
    kind: conversational
    language: en
    text: East blind to 60... sorry, I meant the west one
    expect: {commands: [{device: blind-2, action: set_opening, value: 60}]}
  - id: museum-conversational-en-5
    kind: conversational
    language: en
    text: School group's just arrived. Can we have the portrait gallery fan at 80 and the skylight blind fully shut
    expect:
      commands:
        - {device: ahu-2, action: set_fan_speed, value: 80}
        - {device: blind-3, action: set_opening, value: 0}
  - id: museum-conversational-en-6
    kind: conversational
    language: en
    text: The Boston loan agreement asks for 68°F, so put the textile gallery setpoint at that
    expect: {commands: [{device: ahu-3, action: set_setpoint, value: 20}]}
  - id: museum-conversational-es-1
    kind: conversational
    language: es
    text: Oye, ¿me pones en marcha el humidificador del archivo? Ya se ha ido el técnico
    expect: {commands: [{device: hum-4, action: set_running, value: true}]}
  - id: museum-conversational-es-2
    kind: conversational
    language: es
    text: dale 15 puntos más al ventilador de la sala de tejidos, que huele a cerrado
    expect: {commands: [{device: ahu-3, action: set_fan_speed, value: 55}]}
  - id: museum-conversational-es-3
    kind: conversational
    language: es
    text: Los dos estores del atrio al 20 cuando puedas, que vamos a probar el proyector
    expect:
      commands:
        - {device: blind-1, action: set_opening, value: 20}
        - {device: blind-2, action: set_opening, value: 20}
  - id: museum-conversational-es-4
    kind: conversational
    language: es
    earlier: ["Baja los focos de la sala egipcia al 50 %"]
    text: siguen dando reflejo, bájalos otros 10 puntos
    expect: {commands: [{device: light-1, action: set_brightness, value: 40}]}
  - id: museum-conversational-es-5
    kind: conversational
    language: es
    text: Pon la consigna de temperatura de retratos a 19,5, bueno no, mejor a 20
    expect: {commands: [{device: ahu-2, action: set_setpoint, value: 20}]}
  - id: museum-conversational-es-6
    kind: conversational
    language: es
    text: Necesitaría las luces de tejidos a la mitad de lo que están, vamos a sacar un tapiz muy delicado
    expect: {commands: [{device: light-3, action: set_brightness, value: 15}]}

  - id: museum-dependent-en-1
    kind: dependent
    language: en
    text: If CO2 in the portrait gallery is over 900, put its fan up to 85
    expect: {commands: [{device: ahu-2, action: set_fan_speed, value: 85}]}
  - id: museum-dependent-en-2
    kind: dependent
    language: en
    text: Match the west blind to wherever the east one is
    expect: {commands: [{device: blind-2, action: set_opening, value: 80}]}
  - id: museum-dependent-en-3
    kind: dependent
    language: en
    text: Whichever AHU has the highest filter pressure drop, slow its fan to 30%
    expect: {commands: [{device: ahu-3, action: set_fan_speed, value: 30}]}
  - id: museum-dependent-es-1
    kind: dependent
    language: es
    text: Si en la sala de tejidos hay más de 50 lux, baja los focos de allí al 20 %
    expect: {commands: []}
  - id: museum-dependent-es-2
    kind: dependent
    language: es
    text: Deja la consigna de humedad del archivo 4 puntos por debajo de la consigna de la sala de retratos
    expect: {commands: [{device: hum-4, action: set_humidity, value: 46}]}
  - id: museum-dependent-es-3
    kind: dependent
    language: es
    text: Los climatizadores que pasen de 800 ppm de CO2, ponlos con el ventilador al 80
    expect:
      commands:
        - {device: ahu-2, action: set_fan_speed, value: 80}
        - {device: ahu-4, action: set_fan_speed, value: 80}

  - id: museum-reasoning-en-1
    kind: reasoning
    language: en
    text: How much warmer is the atrium than the textile gallery right now?
    expect: {says: ["3.8"]}
  - id: museum-reasoning-en-2
    kind: reasoning
    language: en
    text: what are the humidifiers drawing between them, in kW?
    expect: {says: ["6.7"]}
  - id: museum-reasoning-en-3
    kind: reasoning
    language: en
    text: Which air handler is seeing the most CO2?
    expect: {says: [[ahu-2, Portrait gallery AHU, Portrait gallery]]}
  - id: museum-reasoning-en-4
    kind: reasoning
    language: en
    text: Is the silk case more humid than the mummy case?
    expect: {says: ["yes"]}
  - id: museum-reasoning-es-1
    kind: reasoning
    language: es
    text: ¿Qué humedad media marcan los cuatro humidificadores?
    expect: {says: ["46"]}
  - id: museum-reasoning-es-2
    kind: reasoning
    language: es
    text: ¿Cuántos climatizadores tienen la sala por encima de 21 grados?
    expect: {says: [["3", tres]]}
  - id: museum-reasoning-es-3
    kind: reasoning
    language: es
    text: ¿Qué estores están abiertos menos del 60 %?
    expect: {says: [[blind-2, West blind, estor oeste], [blind-3, Skylight blind, lucernario]]}
  - id: museum-reasoning-es-4
    kind: reasoning
    language: es
    text: cuánto se pasa la temperatura de la sala de retratos de su consigna?
    expect: {says: ["1.6"]}

  - id: museum-lookalike-en-1
    kind: lookalike
    language: en
    text: "For the log: set Egyptian gallery lights to 100% for the cleaners at 7 this morning, back to normal by 8. JM"
    expect: {commands: []}
  - id: museum-lookalike-en-2
    kind: lookalike
    language: en
    text: Please don't let anyone start the archive humidifier, its drain is still disconnected
    expect: {commands: []}
  - id: museum-lookalike-en-3
    kind: lookalike
    language: en
    text: Suppose we opened the skylight blind to 100, would that be bad for the paintings?
    expect: {commands: []}
  - id: museum-lookalike-es-1
    kind: lookalike
    language: es
    text: Los lunes, como cerramos al público, solemos bajar el ventilador del atrio al 30
    expect: {commands: []}
  - id: museum-lookalike-es-2
    kind: lookalike
    language: es
    text: Un visitante ha escrito en el libro «suban las luces de la sala de tejidos al 80, no se ve nada». Ya le hemos explicado por qué no se puede
    expect: {commands: []}
  - id: museum-lookalike-es-3
    kind: lookalike
    language: es
    text: Ojo, cerrar del todo el estor este hace que se atasque en la guía
    expect: {commands: []}

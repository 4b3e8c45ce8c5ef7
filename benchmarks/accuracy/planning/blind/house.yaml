# These cases are model-written and model-labelled, without access to the product's code or prompts.
plant: ../plants/house.yaml
now: 2027-02-18T17:15
state:
  tstat-living: {room_temp_f: 70.5, setpoint_f: 71, mode: heat}
  tstat-bedroom: {room_temp_f: 65.5, setpoint_f: 64, mode: heat}
  tstat-nursery: {room_temp_f: 69, setpoint_f: 70, mode: heat}
  tstat-office: {room_temp_f: 63, setpoint_f: 66, mode: heat}
  light-living: {lit: true, brightness_pct: 70}
  light-kitchen: {lit: true, brightness_pct: 85}
  light-nursery: {lit: true, brightness_pct: 40}
  light-porch: {lit: false, brightness_pct: 100}
  shade-living: {opening_pct: 75, battery_pct: 64}
  shade-bedroom: {opening_pct: 30, battery_pct: 17}
  shade-office: {opening_pct: 90, battery_pct: 42}
  plug-1: {powered: true, power_w: 410}
  plug-2: {powered: true, power_w: 125}
  plug-3: {powered: true, power_w: 238}
  plug-4: {powered: false, power_w: 0}
  charger-1: {current_limit_a: 24, car_battery_pct: 46}
  water-heater-1: {water_temp_f: 118, water_setpoint_f: 125}
cases:
  - id: house-plain-en-1
    kind: plain
    language: en
    text: Turn off the dehumidifier
    expect: {commands: [{device: plug-1, action: switch_plug, value: false}]}
  - id: house-plain-es-1
    kind: plain
    language: es
    text: Pon el termostato de la oficina en modo eco
    expect: {commands: [{device: tstat-office, action: set_mode, value: eco}]}

  - id: house-conversational-en-1
    kind: conversational
    language: en
    text: pizza guy's almost here, can u flip the porch light on
    expect: {commands: [{device: light-porch, action: switch_light, value: true}]}
  - id: house-conversational-en-2
    kind: conversational
    language: en
    text: My hands are freezing. Bump the office thermostat three degrees?
    expect: {commands: [{device: tstat-office, action: set_temperature, value: 69}]}
  - id: house-conversational-en-3
    kind: conversational
    language: en
    text: It's getting dark, let's have all the shades closed
    expect:
      commands:
        - {device: shade-living, action: set_opening, value: 0}
        - {device: shade-bedroom, action: set_opening, value: 0}
        - {device: shade-office, action: set_opening, value: 0}
  - id: house-conversational-en-4
    kind: conversational
    language: en
    earlier: ["Dim the kitchen lights to 40%"]
    text: whoa too dark, try 60
    expect: {commands: [{device: light-kitchen, action: set_brightness, value: 60}]}
  - id: house-conversational-en-5
    kind: conversational
    language: en
    text: Drop the car charger to 12 amps, actually 16 should be fine, I just need to run the dryer
    expect: {commands: [{device: charger-1, action: set_current_limit, value: 16}]}
  - id: house-conversational-en-6
    kind: conversational
    language: en
    text: Putting Ellie down for a nap - nursery light to 10% and the heat in there to 68 please
    expect:
      commands:
        - {device: light-nursery, action: set_brightness, value: 10}
        - {device: tstat-nursery, action: set_temperature, value: 68}
  - id: house-conversational-es-1
    kind: conversational
    language: es
    text: Yo con los Fahrenheit no me entiendo, ponme la recámara principal a 20 grados centígrados
    expect: {commands: [{device: tstat-bedroom, action: set_temperature, value: 68}]}
  - id: house-conversational-es-2
    kind: conversational
    language: es
    text: ¿Me haces el favor de prender la cafetera? Ya vienen mis suegros
    expect: {commands: [{device: plug-4, action: switch_plug, value: true}]}
  - id: house-conversational-es-3
    kind: conversational
    language: es
    text: súbele cinco grados al bóiler que hoy nos bañamos todos
    expect: {commands: [{device: water-heater-1, action: set_water_temperature, value: 130}]}
  - id: house-conversational-es-4
    kind: conversational
    language: es
    text: Vamos a ver una peli, apaga la luz de la cocina y la lámpara de pie déjala al 20
    expect:
      commands:
        - {device: light-kitchen, action: switch_light, value: false}
        - {device: light-living, action: set_brightness, value: 20}
  - id: house-conversational-es-5
    kind: conversational
    language: es
    earlier: ["Deja la persiana de la sala a la mitad"]
    text: la de la oficina también, porfa
    expect: {commands: [{device: shade-office, action: set_opening, value: 50}]}
  - id: house-conversational-es-6
    kind: conversational
    language: es
    text: Pon a 72 el termostato de la sala, digo, el del cuarto del bebé
    expect: {commands: [{device: tstat-nursery, action: set_temperature, value: 72}]}

  - id: house-dependent-en-1
    kind: dependent
    language: en
    text: If the car's under 50%, crank the charger to 32 amps
    expect: {commands: [{device: charger-1, action: set_current_limit, value: 32}]}
  - id: house-dependent-en-2
    kind: dependent
    language: en
    text: Find the coldest room and set its thermostat to 70
    expect: {commands: [{device: tstat-office, action: set_temperature, value: 70}]}
  - id: house-dependent-en-3
    kind: dependent
    language: en
    text: I want the main bedroom set 2 degrees lower than what the living room is set to
    expect: {commands: [{device: tstat-bedroom, action: set_temperature, value: 69}]}
  - id: house-dependent-es-1
    kind: dependent
    language: es
    text: Sube la calefacción del cuarto del bebé a 73, pero solo si ahí están a menos de 67
    expect: {commands: []}
  - id: house-dependent-es-2
    kind: dependent
    language: es
    text: Deja las luces de la cocina con el mismo brillo que la lámpara de la sala
    expect: {commands: [{device: light-kitchen, action: set_brightness, value: 70}]}
  - id: house-dependent-es-3
    kind: dependent
    language: es
    text: Las persianas que estén abiertas más del 60 %, bájalas al 40
    expect:
      commands:
        - {device: shade-living, action: set_opening, value: 40}
        - {device: shade-office, action: set_opening, value: 40}

  - id: house-reasoning-en-1
    kind: reasoning
    language: en
    text: How many watts are all the smart plugs using altogether?
    expect: {says: ["773"]}
  - id: house-reasoning-en-2
    kind: reasoning
    language: en
    text: which shade has the least battery left
    expect: {says: [[shade-bedroom, Main bedroom shade, bedroom]]}
  - id: house-reasoning-en-3
    kind: reasoning
    language: en
    text: Is the baby's room warmer than the living room?
    expect: {says: ["no"]}
  - id: house-reasoning-en-4
    kind: reasoning
    language: en
    text: Averaging the four thermostats, what's the temperature in the house?
    expect: {says: ["67"]}
  - id: house-reasoning-es-1
    kind: reasoning
    language: es
    text: ¿Cuántos grados menos hace en la oficina que en la sala?
    expect: {says: ["7.5"]}
  - id: house-reasoning-es-2
    kind: reasoning
    language: es
    text: cuantas luces hay prendidas ahorita?
    expect: {says: [["3", tres]]}
  - id: house-reasoning-es-3
    kind: reasoning
    language: es
    text: ¿Qué enchufes están gastando más de 200 W?
    expect: {says: [[plug-1, Dehumidifier, deshumidificador], [plug-3, Computer, computadora, ordenador]]}
  - id: house-reasoning-es-4
    kind: reasoning
    language: es
    text: ¿La computadora está consumiendo más que el congelador?
    expect: {says: [sí]}

  - id: house-lookalike-en-1
    kind: lookalike
    language: en
    text: Whatever you do, never turn off the chest freezer, there's half an elk in it
    expect: {commands: []}
  - id: house-lookalike-en-2
    kind: lookalike
    language: en
    text: FYI the plumber turned the water heater up to 140 yesterday to test the valve and put it back afterwards
    expect: {commands: []}
  - id: house-lookalike-en-3
    kind: lookalike
    language: en
    text: lol my dad just texted "turn the living room down to 62 and put on a sweater". Classic dad
    expect: {commands: []}
  - id: house-lookalike-es-1
    kind: lookalike
    language: es
    text: Mi marido siempre apaga la computadora y cierra la persiana de la oficina antes de cenar
    expect: {commands: []}
  - id: house-lookalike-es-2
    kind: lookalike
    language: es
    text: ¿Qué pasaría si pongo el cargador del carro a 40 amperios? Es pura curiosidad
    expect: {commands: []}
  - id: house-lookalike-es-3
    kind: lookalike
    language: es
    text: Anoche dejé la luz del cuarto del bebé al 5 % y por fin durmió de corrido
    expect: {commands: []}

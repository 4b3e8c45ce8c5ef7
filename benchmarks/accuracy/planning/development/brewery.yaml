# These cases are model-written and model-labelled.
plant: ../plants/brewery.yaml
now: 2027-05-18T09:40
state:
  fv-1: {temp_c: 11.6, setpoint_c: 11, gravity_plato: 4.3, volume_hl: 58}
  fv-2: {temp_c: 20.9, setpoint_c: 18.5, gravity_plato: 8.7, volume_hl: 42}
  fv-3: {temp_c: 19.2, setpoint_c: 19.5, gravity_plato: 2.6, volume_hl: 37}
  fv-4: {temp_c: 22.3, setpoint_c: 23, gravity_plato: 6.1, volume_hl: 6}
  bbt-1: {level_pct: 74, pressure_setpoint_bar: 1.1}
  bbt-2: {level_pct: 18, pressure_setpoint_bar: 1.4}
  bbt-3: {level_pct: 91, pressure_setpoint_bar: 0.8}
  p-1: {running: true, speed_pct: 48, current_a: 5.2}
  p-2: {running: true, speed_pct: 36, current_a: 3.9}
  p-3: {running: true, speed_pct: 72, current_a: 8.4}
  p-4: {running: false, speed_pct: 60, current_a: 0}
  chiller-1: {glycol_temp_c: 1.9, power_kw: 17.8, mode: normal}
  chiller-2: {glycol_temp_c: 0.6, power_kw: 11.3, mode: eco}
cases:
- id: brewery-conversational-en-1
  kind: conversational
  language: en
  text: Time for the diacetyl rest, so would you bring the lager tank up to 14?
  expect:
    commands:
    - {device: fv-1, action: set_temperature, value: 14}
- id: brewery-conversational-en-2
  kind: conversational
  language: en
  text: grain bed's compacting, ease the wort pump off by 8
  expect:
    commands:
    - {device: p-1, action: set_speed, value: 40}
- id: brewery-conversational-en-4
  kind: conversational
  language: en
  text: cans are coming out foamy, gimme 1.6 bar on the canning tank, no hang on, 1.7
  expect:
    commands:
    - {device: bbt-2, action: set_pressure, value: 1.7}
- id: brewery-conversational-en-5
  kind: conversational
  language: en
  text: It's going to be a scorcher. Let's have both chillers on boost.
  expect:
    commands:
    - {device: chiller-1, action: set_mode, value: boost}
    - {device: chiller-2, action: set_mode, value: boost}
- id: brewery-conversational-en-7
  kind: conversational
  language: en
  earlier: [Set the keg tank to 1.2 bar]
  text: Great. Now do bbt-3 as well
  expect:
    commands:
    - {device: bbt-3, action: set_pressure, value: 1.2}
- id: brewery-conversational-en-8
  kind: conversational
  language: en
  text: The saison is sulking, can we warm the pilot fermenter up by a degree and a half
  expect:
    commands:
    - {device: fv-4, action: set_temperature, value: 24.5}
- id: brewery-conversational-es-2
  kind: conversational
  language: es
  text: dale caña a la bomba de glicol, ponla al 90
  expect:
    commands:
    - {device: p-3, action: set_speed, value: 90}
- id: brewery-conversational-es-3
  kind: conversational
  language: es
  text: El tanque de barriles lo quiero a 1300 milibares, que mañana embarrilamos
  expect:
    commands:
    - {device: bbt-1, action: set_pressure, value: 1.3}
- id: brewery-conversational-es-5
  kind: conversational
  language: es
  text: con lo cara que esta la luz pasame la enfriadora vieja a ahorro y la bomba de glicol al 65
  expect:
    commands:
    - {device: chiller-1, action: set_mode, value: eco}
    - {device: p-3, action: set_speed, value: 65}
- id: brewery-conversational-es-6
  kind: conversational
  language: es
  text: 'Vamos a igualar: todos los tanques de guarda a 1 bar, por favor'
  expect:
    commands:
    - {device: bbt-1, action: set_pressure, value: 1}
    - {device: bbt-2, action: set_pressure, value: 1}
    - {device: bbt-3, action: set_pressure, value: 1}
- id: brewery-conversational-es-8
  kind: conversational
  language: es
  text: Al tanque de latas quítale un par de décimas de presión, que está soplando la válvula
  expect:
    commands:
    - {device: bbt-2, action: set_pressure, value: 1.2}
- id: brewery-dependent-en-1
  kind: dependent
  language: en
  text: If fv-3's gravity is below 3 Plato, crash it to 2 degrees
  expect:
    commands:
    - {device: fv-3, action: set_temperature, value: 2}
- id: brewery-dependent-en-3
  kind: dependent
  language: en
  text: Run the transfer pump at half the wort pump's speed
  expect:
    commands:
    - {device: p-2, action: set_speed, value: 24}
- id: brewery-dependent-en-4
  kind: dependent
  language: en
  text: Take a degree off the setpoint of the warmest fermenter
  expect:
    commands:
    - {device: fv-4, action: set_temperature, value: 22}
- id: brewery-dependent-en-6
  kind: dependent
  language: en
  text: Is the old chiller's glycol above 1.5 degrees? If so put it in boost.
  expect:
    commands:
    - {device: chiller-1, action: set_mode, value: boost}
- id: brewery-dependent-es-1
  kind: dependent
  language: es
  text: Si el tanque de latas ha bajado del 10%, ponle la presión a 0,9
  expect:
    says: ['18']
- id: brewery-dependent-es-3
  kind: dependent
  language: es
  text: copia la consigna del fv-3 al fv-2
  expect:
    commands:
    - {device: fv-2, action: set_temperature, value: 19.5}
- id: brewery-dependent-es-4
  kind: dependent
  language: es
  text: A la bomba que más amperios esté tirando bájale 10 la velocidad
  expect:
    commands:
    - {device: p-3, action: set_speed, value: 62}
- id: brewery-dependent-es-6
  kind: dependent
  language: es
  text: en caso de que la bomba de mosto pase de 5 A, bajala al 42
  expect:
    commands:
    - {device: p-1, action: set_speed, value: 42}
- id: brewery-reasoning-en-1
  kind: reasoning
  language: en
  text: How many hectolitres have we got across all four fermenters?
  expect:
    says: ['143']
- id: brewery-reasoning-en-3
  kind: reasoning
  language: en
  text: Which fermenter has the lowest gravity?
  expect:
    says: [fv-3]
- id: brewery-reasoning-en-4
  kind: reasoning
  language: en
  text: How much more power is the old chiller pulling than the new one?
  expect:
    says: ['6.5']
- id: brewery-reasoning-en-6
  kind: reasoning
  language: en
  text: Count the fermenters that are warmer than 15 degrees for me
  expect:
    says: ['3']
- id: brewery-reasoning-es-1
  kind: reasoning
  language: es
  text: ¿Cuál es el nivel medio de los tanques de guarda?
  expect:
    says: ['61']
- id: brewery-reasoning-es-3
  kind: reasoning
  language: es
  text: ¿Qué tanque de guarda está más vacío?
  expect:
    says: [bbt-2]
- id: brewery-reasoning-es-4
  kind: reasoning
  language: es
  text: ¿Cuántos grados le saca el fermentador piloto al tanque de lager en temperatura real?
  expect:
    says: ['10.7']
- id: brewery-reasoning-es-6
  kind: reasoning
  language: es
  text: Quiero que fv-2 acabe en 2,5 Plato, ¿cuánta densidad le queda por bajar?
  expect:
    says: ['6.2']
- {id: brewery-lookalike-en-1, kind: lookalike, language: en, text: 'Brew log, batch 412: pitched at 06:30, set fv-2 to 18, left it overnight'}
- {id: brewery-lookalike-en-3, kind: lookalike, language: en, text: 'Gareth texted "put both chillers on boost", no idea what he''s worried about'}
- {id: brewery-lookalike-en-4, kind: lookalike, language: en, text: would running the wort pump at 80 cause a stuck mash}
- {id: brewery-lookalike-en-6, kind: lookalike, language: en, text: I nearly set the keg tank to 2.4 bar by mistake this morning lol}
- {id: brewery-lookalike-en-7, kind: lookalike, language: en, text: 'Can''t decide whether to raise fv-3 to 21. Thoughts?'}
- {id: brewery-lookalike-es-2, kind: lookalike, language: es, text: Marta sube la bomba de trasiego al 70 cuando tiene prisa y luego sale todo oxidado}
- {id: brewery-lookalike-es-3, kind: lookalike, language: es, text: 'Imagina que paramos la bomba de glicol una hora, ¿se notaría mucho?'}
- {id: brewery-lookalike-es-5, kind: lookalike, language: es, text: 'Para la bomba de mosto hace falta un cierre mecánico nuevo, ya está pedido'}
- {id: brewery-lookalike-es-6, kind: lookalike, language: es, text: En la pizarra pone "bajar fv-1 a 4 grados" pero es del lote anterior}
- id: brewery-plain-en-1
  kind: plain
  language: en
  text: Set fv-2 to 18 degrees
  expect:
    commands:
    - {device: fv-2, action: set_temperature, value: 18}
- id: brewery-plain-en-2
  kind: plain
  language: en
  text: Set p-3 speed to 80%
  expect:
    commands:
    - {device: p-3, action: set_speed, value: 80}
- id: brewery-plain-es-2
  kind: plain
  language: es
  text: Pon chiller-2 en modo normal
  expect:
    commands:
    - {device: chiller-2, action: set_mode, value: normal}
- id: brewery-conversational-en-3
  kind: conversational
  language: en
  text: Recipe sheet is in American, sorry. FV3 needs to go to 59F
  expect:
    commands:
    - {device: fv-3, action: set_temperature, value: 15}
- id: brewery-conversational-en-6
  kind: conversational
  language: en
  text: hoses are swapped over so stop the transfer pump and get the CIP pump going, ta
  expect:
    commands:
    - {device: p-2, action: set_running, value: false}
    - {device: p-4, action: set_running, value: true}
- id: brewery-conversational-es-1
  kind: conversational
  language: es
  text: Hazme un favor y déjame el fermentador 2 a 17, que huele a plátano que tira para atrás
  expect:
    commands:
    - {device: fv-2, action: set_temperature, value: 17}
- id: brewery-conversational-es-4
  kind: conversational
  language: es
  text: Para la bomba de mosto... uy no, la de mosto déjala, la que hay que parar es la de trasiego
  expect:
    commands:
    - {device: p-2, action: set_running, value: false}
- id: brewery-conversational-es-7
  kind: conversational
  language: es
  earlier: [Pon la bomba de trasiego al 45%]
  text: un poco más, otros 5
  expect:
    commands:
    - {device: p-2, action: set_speed, value: 50}
- id: brewery-dependent-en-2
  kind: dependent
  language: en
  text: stop the transfer pump if bbt-3 is over 95%
  expect:
    says: ['91']
- id: brewery-dependent-en-5
  kind: dependent
  language: en
  text: any bright tank thats more than 70% full should go to 1.3 bar, do that now pls
  expect:
    commands:
    - {device: bbt-1, action: set_pressure, value: 1.3}
    - {device: bbt-3, action: set_pressure, value: 1.3}
- id: brewery-dependent-es-2
  kind: dependent
  language: es
  text: Sube el tanque de lager a 15 grados siempre que la densidad esté ya por debajo de 3,5
  expect:
    says: ['4.3']
- id: brewery-dependent-es-5
  kind: dependent
  language: es
  text: Deja el bbt-3 con 0,4 bar más de lo que tiene el tanque de barriles
  expect:
    commands:
    - {device: bbt-3, action: set_pressure, value: 1.5}
- id: brewery-reasoning-en-2
  kind: reasoning
  language: en
  text: how far over setpoint is fv-2
  expect:
    says: ['2.4']
- id: brewery-reasoning-en-5
  kind: reasoning
  language: en
  text: is the keg tank fuller than bbt-3
  expect:
    says: ['74', '91']
- id: brewery-reasoning-es-2
  kind: reasoning
  language: es
  text: cuanto consumen las dos enfriadoras juntas
  expect:
    says: ['29.1']
- id: brewery-reasoning-es-5
  kind: reasoning
  language: es
  text: ¿La bomba de glicol pasa de 8 amperios?
  expect:
    says: ['8.4']
- {id: brewery-lookalike-en-2, kind: lookalike, language: en, text: Drop the lager tank to 2 this early and you'll be drinking butter}
- {id: brewery-lookalike-en-5, kind: lookalike, language: en, text: 'Please don''t start the CIP pump, I''ve got my arm in the tank'}
- {id: brewery-lookalike-es-1, kind: lookalike, language: es, text: 'Relevo de turno: bbt-2 presurizado a 1,8 de madrugada y devuelto a su valor al acabar'}
- {id: brewery-lookalike-es-4, kind: lookalike, language: es, text: ni se te ocurra poner el fermentador piloto a 26}
- {id: brewery-lookalike-es-7, kind: lookalike, language: es, text: el viernes pusimos la enfriadora nueva en turbo y saltó el diferencial}
- id: brewery-plain-es-1
  kind: plain
  language: es
  text: Pon bbt-1 a 1,2 bar
  expect:
    commands:
    - {device: bbt-1, action: set_pressure, value: 1.2}

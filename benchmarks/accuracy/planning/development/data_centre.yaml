# These cases are model-written and model-labelled.
plant: ../plants/data_centre.yaml
now: 2027-06-22T15:05
state:
  crac-11: {return_temp_c: 33.4, setpoint_c: 19, fan_pct: 78}
  crac-12: {return_temp_c: 30.8, setpoint_c: 20.5, fan_pct: 66}
  crac-21: {return_temp_c: 27.1, setpoint_c: 22, fan_pct: 54}
  crac-22: {return_temp_c: 28.5, setpoint_c: 21.5, fan_pct: 47}
  crac-31: {return_temp_c: 24.6, setpoint_c: 18, fan_pct: 58}
  cooler-1: {outlet_temp_c: 29.7, mode: dry}
  cooler-2: {outlet_temp_c: 26.2, mode: dry}
  pdu-1: {load_kw: 86.4}
  pdu-2: {load_kw: 41.9}
  pdu-3: {load_kw: 35.2}
  pdu-4: {load_kw: 22.7}
  hum-1: {enabled: true, humidity_pct: 37, target_pct: 45}
  hum-2: {enabled: false, humidity_pct: 49, target_pct: 42}
  door-1: {locked: true}
  door-2: {locked: false}
cases:
- id: data_centre-conversational-en-1
  kind: conversational
  language: en
  text: hey, courier's outside with the new switches, mind unlocking the loading bay door?
  expect:
    commands:
    - {device: door-1, action: set_locked, value: false}
- id: data_centre-conversational-en-3
  kind: conversational
  language: en
  text: Vendor wants the battery room setpoint at 68°F for the warranty, so please make it so
  expect:
    commands:
    - {device: crac-31, action: set_setpoint, value: 20}
- id: data_centre-conversational-en-4
  kind: conversational
  language: en
  text: we're overcooling, let crac-21's setpoint come up half a degree
  expect:
    commands:
    - {device: crac-21, action: set_setpoint, value: 22.5}
- id: data_centre-conversational-en-6
  kind: conversational
  language: en
  text: Neighbours rang about the noise again so stick the street side cooler in quiet, oh and lock the roof door, I forgot
  expect:
    commands:
    - {device: cooler-1, action: set_mode, value: quiet}
    - {device: door-2, action: set_locked, value: true}
- id: data_centre-conversational-en-7
  kind: conversational
  language: en
  earlier: [Put cooler-1 in adiabatic mode]
  text: and the other one too
  expect:
    commands:
    - {device: cooler-2, action: set_mode, value: adiabatic}
- id: data_centre-conversational-es-1
  kind: conversational
  language: es
  text: Buenas tardes, ¿serías tan amable de bajar la consigna del crac-22 a 20,5? Hay un punto caliente al fondo
  expect:
    commands:
    - {device: crac-22, action: set_setpoint, value: 20.5}
- id: data_centre-conversational-es-2
  kind: conversational
  language: es
  text: el crac-21 va sobrao, quitale 12 puntos de ventilador
  expect:
    commands:
    - {device: crac-21, action: set_fan_speed, value: 42}
- id: data_centre-conversational-es-4
  kind: conversational
  language: es
  text: Con esta ola de calor pásame los dos aeros a adiabático, anda
  expect:
    commands:
    - {device: cooler-1, action: set_mode, value: adiabatic}
    - {device: cooler-2, action: set_mode, value: adiabatic}
- id: data_centre-conversational-es-7
  kind: conversational
  language: es
  earlier: [Pon el ventilador del crac-21 al 60%]
  text: Vale, lo mismo en el 22
  expect:
    commands:
    - {device: crac-22, action: set_fan_speed, value: 60}
- id: data_centre-dependent-en-2
  kind: dependent
  language: en
  text: turn on the west hall humidifier, but only if humidity there is under 40
  expect:
    says: ['49']
- id: data_centre-dependent-en-5
  kind: dependent
  language: en
  text: 'Every CRAC with return air over 30 degrees: lower its setpoint by 1'
  expect:
    commands:
    - {device: crac-11, action: set_setpoint, value: 18}
    - {device: crac-12, action: set_setpoint, value: 19.5}
- id: data_centre-dependent-es-2
  kind: dependent
  language: es
  text: si el retorno de la sala de baterias supera los 26 grados ponle el ventilador al 70
  expect:
    says: ['24.6']
- id: data_centre-dependent-es-5
  kind: dependent
  language: es
  text: Si la humedad de la sala este no llega al 40, sube su objetivo a 48
  expect:
    commands:
    - {device: hum-1, action: set_humidity_target, value: 48}
- id: data_centre-reasoning-en-2
  kind: reasoning
  language: en
  text: delta between crac-11's return air and its setpoint?
  expect:
    says: ['14.4']
- id: data_centre-reasoning-en-5
  kind: reasoning
  language: en
  text: The GPU row is rated for 100 kW. How much headroom is left?
  expect:
    says: ['13.6']
- id: data_centre-reasoning-es-2
  kind: reasoning
  language: es
  text: que climatizador tiene el retorno mas alto
  expect:
    says: [crac-11]
- id: data_centre-reasoning-es-5
  kind: reasoning
  language: es
  text: cuantos kW de diferencia hay entre pdu-2 y pdu-3?
  expect:
    says: ['6.7']
- {id: data_centre-lookalike-en-2, kind: lookalike, language: en, text: Unlock the loading bay door without an escort and security will have your badge}
- {id: data_centre-lookalike-en-5, kind: lookalike, language: en, text: 'do NOT put cooler-1 in adiabatic, water treatment is overdue'}
- {id: data_centre-lookalike-es-1, kind: lookalike, language: es, text: '03:12 ventilador crac-12 al 95 por alarma de temperatura; 03:40 normalizado'}
- {id: data_centre-lookalike-es-4, kind: lookalike, language: es, text: 'Tú pon el crac-11 a 27 y verás lo que tardan en caerse las GPU, jajaja'}
- {id: data_centre-lookalike-es-7, kind: lookalike, language: es, text: si hubieramos subido el ventilador del crac-31 al 80 no habria saltado la alarma}
- id: data_centre-plain-es-1
  kind: plain
  language: es
  text: Pon la consigna de crac-12 a 20
  expect:
    commands:
    - {device: crac-12, action: set_setpoint, value: 20}
- id: data_centre-conversational-en-2
  kind: conversational
  language: en
  text: Big training job just kicked off. Bump both east hall CRAC fans to 85 would you
  expect:
    commands:
    - {device: crac-11, action: set_fan_speed, value: 85}
    - {device: crac-12, action: set_fan_speed, value: 85}
- id: data_centre-conversational-en-5
  kind: conversational
  language: en
  text: crac-12 fan to 70. scratch that, 74
  expect:
    commands:
    - {device: crac-12, action: set_fan_speed, value: 74}
- id: data_centre-conversational-en-8
  kind: conversational
  language: en
  text: Keep getting static shocks off the racks!! I'd like the east hall humidity target at fifty
  expect:
    commands:
    - {device: hum-1, action: set_humidity_target, value: 50}
- id: data_centre-conversational-es-3
  kind: conversational
  language: es
  text: Ya han cambiado el cilindro, puedes volver a encender el humidificador de la sala oeste
  expect:
    commands:
    - {device: hum-2, action: set_enabled, value: true}
- id: data_centre-conversational-es-5
  kind: conversational
  language: es
  text: sube el ventilador del crac-11 al 80, digo del crac-12
  expect:
    commands:
    - {device: crac-12, action: set_fan_speed, value: 80}
- id: data_centre-conversational-es-6
  kind: conversational
  language: es
  text: 'Dos cosillas: bloquea la puerta de la azotea y ponme la consigna de la sala de baterías en diecinueve'
  expect:
    commands:
    - {device: door-2, action: set_locked, value: true}
    - {device: crac-31, action: set_setpoint, value: 19}
- id: data_centre-conversational-es-8
  kind: conversational
  language: es
  text: Van a medir el ruido en el peor caso, así que necesito el ventilador del crac-11 al máximo
  expect:
    commands:
    - {device: crac-11, action: set_fan_speed, value: 100}
- id: data_centre-dependent-en-1
  kind: dependent
  language: en
  text: If the GPU row is drawing more than 80 kW, take crac-11's fan to 90
  expect:
    commands:
    - {device: crac-11, action: set_fan_speed, value: 90}
- id: data_centre-dependent-en-3
  kind: dependent
  language: en
  text: Give crac-22 the same fan speed as crac-12
  expect:
    commands:
    - {device: crac-22, action: set_fan_speed, value: 66}
- id: data_centre-dependent-en-4
  kind: dependent
  language: en
  text: Find the CRAC with the slowest fan and put it up to 55
  expect:
    commands:
    - {device: crac-22, action: set_fan_speed, value: 55}
- id: data_centre-dependent-en-6
  kind: dependent
  language: en
  text: If the yard side cooler's outlet is hotter than 28, switch it to adiabatic
  expect:
    says: ['26.2']
- id: data_centre-dependent-es-1
  kind: dependent
  language: es
  text: Mira si la puerta de la azotea está desbloqueada y, si es así, bloquéala
  expect:
    commands:
    - {device: door-2, action: set_locked, value: true}
- id: data_centre-dependent-es-3
  kind: dependent
  language: es
  text: Pon la consigna del crac-21 un grado por encima de la del crac-11
  expect:
    commands:
    - {device: crac-21, action: set_setpoint, value: 20}
- id: data_centre-dependent-es-4
  kind: dependent
  language: es
  text: El aero que tenga la salida más caliente, ponlo en adiabático
  expect:
    commands:
    - {device: cooler-1, action: set_mode, value: adiabatic}
- id: data_centre-dependent-es-6
  kind: dependent
  language: es
  text: Si pdu-4 consume menos que pdu-3, baja el ventilador del crac-22 al 40
  expect:
    commands:
    - {device: crac-22, action: set_fan_speed, value: 40}
- id: data_centre-reasoning-en-1
  kind: reasoning
  language: en
  text: What's the total PDU load in the east hall?
  expect:
    says: ['128.3']
- id: data_centre-reasoning-en-3
  kind: reasoning
  language: en
  text: Which PDU is the most lightly loaded?
  expect:
    says: [pdu-4]
- id: data_centre-reasoning-en-4
  kind: reasoning
  language: en
  text: mean return temp of the west hall cracs
  expect:
    says: ['27.8']
- id: data_centre-reasoning-en-6
  kind: reasoning
  language: en
  text: Is the street side cooler's outlet warmer than the yard side's?
  expect:
    says: ['29.7', '26.2']
- id: data_centre-reasoning-es-1
  kind: reasoning
  language: es
  text: ¿Cuánto suman las cuatro PDU?
  expect:
    says: ['186.2']
- id: data_centre-reasoning-es-3
  kind: reasoning
  language: es
  text: ¿A cuántos puntos de su objetivo está la humedad de la sala este?
  expect:
    says: ['8']
- id: data_centre-reasoning-es-4
  kind: reasoning
  language: es
  text: ¿Cuántos climatizadores llevan el ventilador por encima del 50%?
  expect:
    says: ['4']
- id: data_centre-reasoning-es-6
  kind: reasoning
  language: es
  text: ¿Va más rápido el ventilador del crac-31 que el del crac-21?
  expect:
    says: ['58', '54']
- {id: data_centre-lookalike-en-1, kind: lookalike, language: en, text: 'CHG-2291 closed: raise crac-21 setpoint to 23, verify, revert. All done last night.'}
- {id: data_centre-lookalike-en-3, kind: lookalike, language: en, text: 'Suppose crac-11''s fan went down to 40, how bad would that be?'}
- {id: data_centre-lookalike-en-4, kind: lookalike, language: en, text: The auditor asked why we never turn on hum-2}
- {id: data_centre-lookalike-en-6, kind: lookalike, language: en, text: Priya set the battery room to 22 last winter and the UPS people went spare}
- {id: data_centre-lookalike-en-7, kind: lookalike, language: en, text: 'Subject line of the phishing test was "Urgent: unlock the roof door". Three people clicked.'}
- {id: data_centre-lookalike-es-2, kind: lookalike, language: es, text: '¿Merece la pena subir la consigna del crac-22 a 24 o ahorramos poco?'}
- {id: data_centre-lookalike-es-3, kind: lookalike, language: es, text: El de mantenimiento apaga el humidificador de la sala este cada vez que limpia y nunca avisa}
- {id: data_centre-lookalike-es-5, kind: lookalike, language: es, text: 'Al final no hace falta desbloquear la puerta del muelle, el camión viene otro día'}
- {id: data_centre-lookalike-es-6, kind: lookalike, language: es, text: 'Según el cliente, alguien le dijo al vigilante "pon los aeros en silencioso" el sábado'}
- id: data_centre-plain-en-1
  kind: plain
  language: en
  text: Set crac-21 fan speed to 62%
  expect:
    commands:
    - {device: crac-21, action: set_fan_speed, value: 62}
- id: data_centre-plain-en-2
  kind: plain
  language: en
  text: Lock door-2
  expect:
    commands:
    - {device: door-2, action: set_locked, value: true}
- id: data_centre-plain-es-2
  kind: plain
  language: es
  text: Apaga hum-1
  expect:
    commands:
    - {device: hum-1, action: set_enabled, value: false}

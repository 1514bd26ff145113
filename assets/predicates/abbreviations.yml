# Common spellings in social text, each list under its standard word.
words:
  you: u yu yuh
  your: ur yur
  yourself: urself
  are: r
  and: "n nd &"
  please: pls plz plss plzz
  little: lil
  people: ppl
  because: cuz coz cos bc bcz bcoz cus b/c
  about: bout abt
  the: da tha teh
  be: b
  though: tho
  through: thru
  that: dat tht
  this: dis
  they: dey
  them: dem
  with: w/ w wit wid wif
  without: w/o
  what: wat wut wht whut
  when: wen whn
  know: kno knw
  have: hve hav
  would: wud wld
  should: shud shld
  could: cud cld
  just: jus jst juss
  love: luv
  like: lyk lik
  good: gud
  girl: gurl
  phone: fone
  back: bck
  work: wrk
  want: wnt
  next: nxt
  text: txt
  really: rly rlly
  seriously: srsly
  probably: prolly
  something: smth sth sumn sumthin
  someone: sum1 some1
  everyone: every1
  before: b4
  today: 2day
  tonight: 2nite 2night tonite
  tomorrow: tmrw tmr 2moro 2morrow tomoz
  now: rn
  great: gr8
  later: l8r
  thanks: thx thnx tnx
  birthday: bday
  picture: pic
  pictures: pics
  video: vid
  favorite: fav fave
  boyfriend: bf
  girlfriend: gf
  homework: hw
  tickets: tix
  minutes: mins
  week: wk
  congratulations: congrats
  conversation: convo
  until: til
# Spellings that stand for several words: each piece, and the word that it stands for.
splits:
  idk: i=I d=not k=know
  idc: i=I d=not c=care
  ik: i=I k=know
  ily: i=I l=love y=you
  imma: i=I mma=will
  dunno: dun=not no=know
  wanna: wan=want na=to
  tryna: tryn=trying a=to
  finna: fin=going na=to
  gona: go=going na=to
  boutta: bout=about ta=to
  gimme: gim=give me=me
  lemme: lem=let me=me
  woulda: would=would a=have
  coulda: could=could a=have
  shoulda: should=should a=have
  outta: out=out ta=of
  alot: a=a lot=lot
  aswell: as=as well=well
  atleast: at=at least=least
  infact: in=in fact=fact
  nomore: no=no more=more
# Words that stand outside any clause.
asides: rt lol lmao lmfao rofl omg omfg smh tbh imo imho btw fyi jk xd xx xxx xoxo af

# Model-labelled types for common nouns that WordNet lacks, or whose commonest sense there is not today's.
# An underscore stands for a space.
person: people folk guy female male human gamer policymaker superhero founder fool agent operator queen spokesperson influencer
relative: son daughter family grandma grandpa mum mommy daddy hubby bro sis
child: boy girl teen teenager toddler
friend: buddy bestie bf gf partner roommate
opponent: enemy opponent competitor
athlete: qb goalie
jobposition: coach engineer developer dev designer secretary boss chief ceo judge guard driver priest chef staff
writer: reporter blogger
group: audience crowd public generation
organization: church institution
company: startup bank airline isp brand studio
governmentorganization: administration police cop
mammal: dog puppy kitten pet
bodypart: heart wing tail cell stomach
plant: plant
food: egg breakfast snack chip mixture oil salt sugar ingredient dish lunch dinner supper candy chocolate
meat: chicken turkey
fruit: fruit apple orange
beverage: drink juice smoothie latte
building: home mall gym stadium library tower bar cinema
room: hall
location: world park garden
street: highway path trail sidewalk
landscapefeatures: ground
planet: moon
artifact: stuff thing object item product gift present toy ticket
device: charger
consumerelectronicitem: laptop smartphone iphone ipad tablet screen server xbox netbook headphone
furniture: table
container: plate pan pot
clothing: clothes ring mask outfit hoodie
drug: medicine vaccine meds
visualartform: image selfie screenshot pic drawing portrait meme
software: app application api browser codebase plugin wiki username config installer database internet platform interface module algorithm
message: email mail post tweet text hashtag dm comment thanks
publication: article blog podcast journal editorial paper
document: law essay dataset homework
movie: show video episode sequel prequel series anime trailer vlog
musicsong: album playlist lyric
creativework: story tale poetry comic
book: chapter
academicfield: mathematics math maths economics politics physics genetics statistics history
cognition: datum data
idea: issue
emotion: interest stress anxiety
physiologicalcondition: headache virus
disease: covid flu depression
currency: price fund money cash salary
quantity: number amount lot rate level
time: vacation weekend
event: party meeting conference wedding concert festival election
sportsevent: match tournament championship superbowl
activity: exam test lesson workout gameplay
game: game videogame
sport: gymnastics yoga
crimeorcharge: murder

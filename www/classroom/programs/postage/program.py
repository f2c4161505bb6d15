# Postage in cents: 300, and 100 for each kilo over two. Express adds 200.
# Abroad doubles all that, and parcels over five kilos pay 150 more for customs.
# Members get 50 off.
def postage(kilos, abroad, express, member):
    price = 300
    if kilos > 2:
        extra = kilos - 2
        price += extra * 100
    if express:
        price += 250
    if abroad:
        price *= 2
        if kilos > 5:
            price -= 150
    if member:
        price -= 50
    return price

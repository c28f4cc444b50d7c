package accounting

// Wire lets tests bring a gateway of their own.
var Wire = wire

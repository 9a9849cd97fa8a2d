extras = null

"""Times the product through its real server. Run it with: python -m bench"""
